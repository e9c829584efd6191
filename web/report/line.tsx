import type { ReactElement } from 'react';
import { lexReport } from '../../domain/report/lex.js';
import { Inline } from './inline.js';

/** A sentence of Markdown, such as a flag's message. */
export function Line({ text }: { text: string }): ReactElement {
  return <Inline tokens={lexReport(text)} />;
}
