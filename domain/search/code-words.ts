import { searchWords } from '../attachments/words.js';

/** PostgreSQL refuses a longer word, and nobody searches for one. */
const LONGEST_WORD = 64;

const IMPORT = /^(?:import\b|from \S+ import\b|(?:use|using|package) [\w.:\\]+.*;$|#include\b|\} from )/;
const COMMENT = /^\s*(?:\/\/|\/?\*|#|--|"""|<!--)/;
const DECLARED =
  /\b(?:function|class|interface|type|enum|struct|trait|model|def|fn|func|fun|module|export const) +([\w$]+)/g;
const PROGRAM =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|scala|swift|cs|fs|c|cc|cpp|h|hpp|m|php|dart|exs?|lua|sh|sql|prisma|proto|tf|s?css)$/i;
const TEST = /(?:^|\/)(?:tests?|specs?|__tests__|fixtures|testdata)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+$/i;

/** `parseHTTPReply` becomes `parse HTTP Reply`. */
function apart(text: string): string {
  return text.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, ' ');
}

/** The parts of each identifier, and the identifier whole, so that both `retry delay` and `retryDelay` find it. */
export function codeWords(text: string): string[] {
  const whole = (text.match(/[\p{L}\p{N}]+(?:_+[\p{L}\p{N}]+)*/gu) ?? []).flatMap((word) =>
    word.includes('_') || apart(word) !== word ? searchWords(word).join('') : [],
  );
  return [...searchWords(apart(text)), ...whole].filter(({ length }) => length <= LONGEST_WORD);
}

/** A chunk's words by how much they say of it, from its path and what it declares down to what it imports. */
export function weighWords(path: string, text: string): Record<'names' | 'comments' | 'body' | 'imports', string> {
  const lines = text.split('\n');
  const own = lines.filter((line) => !IMPORT.test(line));
  const code = own.filter((line) => !COMMENT.test(line));
  const declared = [...code.join('\n').matchAll(DECLARED)].map(([, name]) => name as string);
  const words = (some: string[]): string => codeWords(some.join('\n')).join(' ');
  return {
    names: words([path, ...declared]),
    comments: words(own.filter((line) => COMMENT.test(line))),
    body: words(code),
    imports: words(lines.filter((line) => IMPORT.test(line))),
  };
}

/** What an embedding model reads of a chunk. Imports would use up its few tokens and say nothing. */
export function gistOf(path: string, text: string): string {
  const own = text.split('\n').filter((line) => !IMPORT.test(line));
  return [path, ...own].join('\n');
}

/** Any other file, such as a page of documentation or a table, is masked as prose. */
export function isProgram(path: string): boolean {
  return PROGRAM.test(path);
}

export function isTest(path: string): boolean {
  return TEST.test(path);
}
