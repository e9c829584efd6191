import type { ReactElement } from 'react';
import { Inline } from './inline.js';
import { lex } from './tokens.js';

/** A sentence of Markdown, such as a flag's message. */
export function Line({ text }: { text: string }): ReactElement {
  return <Inline tokens={lex(text)} />;
}
