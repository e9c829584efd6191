import { Lexer, type Token, type Tokens } from 'marked';
import { Fault } from '../errors.js';

export const SECTION = /^(?:\d+[.)]\s*)?(?:the |user |child )?stories\s*(?:\(\d+\))?:?$/i;
export const LABEL = /^(?:user )?story(?:\s*#?\d+[a-z]?\s*(?:[:.)–—-]|\s|$)|\s*:|\s+[–—-])\s*/i;

/** `depth` is undefined for a line that only looks like a heading: one in bold, or a plain "Story 4:". */
interface Heading {
  text: string;
  depth: number | undefined;
}

function wordsOf(tokens: Token[]): string {
  const words = (token: Token): string => {
    if ('tokens' in token && token.tokens) return wordsOf(token.tokens);
    return token.type === 'escape' || token.type === 'codespan' ? token.text : token.raw;
  };
  return tokens.map(words).join('');
}

/** Without GFM, whose bare links would swallow an escape. */
export const plain = (markdown: string): string => wordsOf(Lexer.lexInline(markdown, { gfm: false })).trim();

function headingOf(token: Token): (Heading & { rest: string }) | undefined {
  if (token.type === 'heading') {
    const text = plain(token.text);
    // A rule that is typed straight under a paragraph makes a heading of it.
    const isMeant = token.raw.trimStart().startsWith('#') || !/[.!?\n]/.test(text) || LABEL.test(text);
    return isMeant ? { text, depth: token.depth, rest: '' } : undefined;
  }
  if (token.type !== 'paragraph' || !/^(?:\*\*|story \d+:)/i.test(token.raw)) return undefined;
  const [line = ''] = token.raw.split('\n');
  const text = plain(line);
  return LABEL.test(text) || SECTION.test(text)
    ? { text, depth: undefined, rest: token.raw.slice(line.length) }
    : undefined;
}

function blocksOf(markdown: string): Token[] {
  try {
    return new Lexer().lex(markdown);
  } catch (cause) {
    throw new Fault('invalid', 'The spec has quotes or lists that are nested too deeply to be read.', { cause });
  }
}

/** The text under each heading. */
export function sectionsOf(markdown: string): (Heading & { raw: string; body: string; lists: Tokens.List[] })[] {
  const sections: ReturnType<typeof sectionsOf> = [];
  const spaced = markdown.replace(/^\uFEFF/, '').replace(/^#{2,6}(?=story \d)/gim, '$& ');
  for (const token of blocksOf(spaced)) {
    if (token.type === 'code' && /^ *(```|~~~)(?![\s\S]*\n *\1)[\s\S]*\n#+ story/i.test(token.raw))
      throw new Fault('invalid', 'A code block is never closed, so it hides the stories below it. Close it.');
    const heading = headingOf(token);
    const last = sections.at(-1);
    if (heading) sections.push({ ...heading, raw: token.raw, body: heading.rest, lists: [] });
    else if (last) {
      last.body += token.raw;
      last.raw += token.raw;
      if (token.type === 'list') last.lists.push(token as Tokens.List);
    }
  }
  return sections;
}
