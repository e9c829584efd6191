import { Marked, type MarkedToken, type Token } from 'marked';

// A bare address in somebody's name stays text.
const marked = new Marked({ tokenizer: { url: () => undefined } });

export function lexReport(markdown: string): MarkedToken[] {
  return known(marked.lexer(markdown));
}

/** Without extensions, the lexer gives only its own kinds of token. Blank lines are dropped. */
export function known(tokens: Token[] = []): MarkedToken[] {
  return (tokens as MarkedToken[]).filter(({ type }) => type !== 'space');
}
