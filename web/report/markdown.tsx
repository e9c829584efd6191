import { type ReactElement, useMemo } from 'react';
import { lexReport } from '../../domain/report/lex.js';
import { Blocks } from './blocks.js';

/** A document without its title, which the page gives. */
export function Markdown({ text }: { text: string }): ReactElement {
  const tokens = useMemo(() => lexReport(text).filter((token) => token.type !== 'heading' || token.depth > 1), [text]);
  return (
    <div className="prose">
      <Blocks tokens={tokens} />
    </div>
  );
}
