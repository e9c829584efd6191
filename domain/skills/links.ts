import { marked, type Token } from 'marked';
import { resolveInside } from './paths.js';

function leaves(href: string): boolean {
  if (/^file:/i.test(href)) return true;
  if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(href)) return false;
  const path = href
    .replace(/[#?].*/s, '')
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  return resolveInside('', path) === null;
}

function wordsOf(token: Token): string {
  return token.type !== 'def' && 'text' in token ? token.text : '';
}

/** Leaves the words of each link that points out of the skill's folder. Lines count from 1. */
export function withoutLeavingLinks(markdown: string): { body: string; leaving: { line: number; href: string }[] } {
  const leaving: { line: number; href: string }[] = [];
  let body = markdown;
  if (!/\]\(|\]:|<file:/i.test(markdown)) return { body, leaving };
  let from = 0;
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (!('href' in token) || !leaves(token.href)) return;
    const found = markdown.indexOf(token.raw, from);
    if (found >= 0) from = found + 1;
    leaving.push({ line: markdown.slice(0, from).split('\n').length, href: token.href.slice(0, 200) });
    body = body.replace(token.raw, () => wordsOf(token));
  });
  return { body, leaving };
}
