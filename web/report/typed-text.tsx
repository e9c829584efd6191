import { type ReactElement, useMemo } from 'react';
import { Blocks } from './blocks.js';
import { LinksOutContext } from './outside-link.js';
import { lexTyped } from './tokens.js';

/** Markdown that a person or a model wrote on a task. Nothing in it runs or loads. */
export function TypedText({ text }: { text: string }): ReactElement {
  const tokens = useMemo(() => lexTyped(text), [text]);
  return (
    <div className="prose typed">
      <LinksOutContext value>
        <Blocks tokens={tokens} />
      </LinksOutContext>
    </div>
  );
}
