export interface Word {
  /** Lower case, without accents or a possessive. */
  text: string;
  start: number;
  end: number;
  /** It has a capital where no sentence begins. */
  isProper: boolean;
  /** Counts the commas, stops and "and"s before it. */
  clause: number;
  /** Something has accounted for it. */
  used: boolean;
}

/** Words that say two things. */
const COMPOUNDS = new Map([
  ['busiest', 'most busy'],
  ['debtor', 'client owes'],
  ['debtors', 'clients owe'],
  ['whats', 'what'],
  ['whos', 'who'],
  ['hows', 'how'],
]);

function normalized(raw: string): string {
  const text = raw.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace('’', "'");
  if (text.endsWith("n't")) return 'not';
  return text.endsWith("'ll") ? 'will' : text.replace(/'(s|re|ve|m|d)$/, '').replace("'", '');
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let [clause, opensSentence] = [0, true];
  for (const { 0: raw, index: start } of text.matchAll(/[\p{L}\p{N}\p{M}]+(?:['’]\p{L}+)?|[+,;.?!]/gu)) {
    if (/^[,;.?!]$/.test(raw)) {
      clause++;
      opensSentence = /[.?!]/.test(raw);
      continue;
    }
    const plain = normalized(raw);
    if (plain === 'and') clause++;
    const end = start + raw.replace(/['’]s$/i, '').length;
    const isProper = !opensSentence && /^\p{Lu}\p{Ll}/u.test(raw);
    for (const part of (COMPOUNDS.get(plain) ?? plain).split(' '))
      words.push({ text: part, start, end, isProper, clause, used: false });
    opensSentence = false;
  }
  return words;
}

export interface Taken {
  groups: (string | undefined)[];
  words: Word[];
}

/** Marks the first run of unused words that the pattern matches whole. */
export function take(words: Word[], pattern: RegExp): Taken | null {
  const line = words.map(({ text, used }) => (used ? '_' : text)).join(' ');
  const found = new RegExp(`(?<=^| )(?:${pattern.source})(?= |$)`).exec(line);
  if (!found) return null;
  const first = line.slice(0, found.index).split(' ').length - 1;
  const taken = words.slice(first, first + found[0].split(' ').length);
  for (const word of taken) word.used = true;
  return { groups: found.slice(1), words: taken };
}

export function takeAll(words: Word[], pattern: RegExp): Taken[] {
  const all: Taken[] = [];
  for (let found = take(words, pattern); found; found = take(words, pattern)) all.push(found);
  return all;
}

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
export const NUMBER = `[1-9]\\d{0,2}|${NUMBERS.slice(1).join('|')}`;

/** "A week" and "the last week" are one. */
export function numberOf(text: string | undefined): number {
  return Number(text) || Math.max(1, NUMBERS.indexOf(text ?? ''));
}
