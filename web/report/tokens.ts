import { Marked, type MarkedToken, type Token } from 'marked';
import { known } from '../../domain/report/lex.js';

// People expect a line break where they typed one, and a pasted address to open.
const typed = new Marked({ breaks: true });

export function lexTyped(markdown: string): MarkedToken[] {
  return known(typed.lexer(markdown)).filter(({ type }) => type !== 'def');
}

export interface ReportSection {
  title: string;
  tokens: MarkedToken[];
}

/** What stands under each second-level heading of a report. */
export function sectionsOf(tokens: MarkedToken[]): ReportSection[] {
  const sections: ReportSection[] = [];
  for (const token of tokens) {
    if (token.type === 'heading' && token.depth === 2) sections.push({ title: token.text, tokens: [] });
    else sections.at(-1)?.tokens.push(token);
  }
  return sections;
}

export function textOf(tokens: Token[]): string {
  return tokens.map((token) => ('text' in token ? token.text : token.raw)).join('');
}
