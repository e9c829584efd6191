import { distance } from 'fastest-levenshtein';
import { SUBJECT_KINDS } from '../../names.js';
import { type Subject, subjectOf } from '../figures.js';
import type { Library } from '../library.js';
import { type Word, wordsOf } from './words.js';

export interface Name {
  subject: Subject;
  parts: string[];
}

/** Words of a question, and everybody whom they could mean. */
export interface Mention {
  start: number;
  end: number;
  subjects: Subject[];
}

/** Everybody that the latest analysis has a figure for, under each of their names. */
export function namesIn({ latest, aliases }: Pick<Library, 'latest' | 'aliases'>): Name[] {
  const all = latest.metrics.flatMap((metric) => subjectOf(metric) ?? []);
  const subjects = new Map(all.map((subject) => [`${subject.kind}/${subject.name}`, subject]));
  const spelled = (subject: Subject, name: string): Name => ({ subject, parts: wordsOf(name).map(({ text }) => text) });
  const aliased = SUBJECT_KINDS.flatMap((kind) =>
    (aliases[kind] ?? []).flatMap(([alias, name]) => {
      const subject = subjects.get(`${kind}/${name}`);
      return subject ? spelled(subject, alias) : [];
    }),
  );
  return [...[...subjects.values()].map((subject) => spelled(subject, subject.name)), ...aliased];
}

/** How many words from `from` on are the name's own, in its order. "And" may stand for its "&". */
function runOf(words: Word[], from: number, parts: string[], offset: number): { length: number; parts: number } {
  let [at, part] = [from, offset];
  while (part < parts.length) {
    const skip = part > offset && words[at]?.text === 'and' && parts[part] !== 'and' ? 1 : 0;
    const word = words[at + skip];
    if (!word || word.used || word.text !== parts[part]) break;
    [at, part] = [at + skip + 1, part + 1];
  }
  return { length: at - from, parts: part - offset };
}

type Accepts = (run: Word[], name: Name, isFirst: boolean, isWhole: boolean) => boolean;

/** Takes, from left to right, the longest runs of words that are part of a name and that `accepts` lets stand for it. */
export function takeNames(words: Word[], names: Name[], accepts: Accepts): Mention[] {
  const mentions: Mention[] = [];
  for (const [from, { text, used }] of words.entries()) {
    if (used) continue;
    const runs = names.flatMap((name) => {
      const offset = name.parts.indexOf(text);
      if (offset < 0) return [];
      const { length, parts } = runOf(words, from, name.parts, offset);
      const run = words.slice(from, from + length);
      return accepts(run, name, offset === 0, parts === name.parts.length) ? { name, run } : [];
    });
    const longest = Math.max(0, ...runs.map(({ run }) => run.length));
    const found = runs.filter(({ run }) => run.length === longest);
    const run = found[0]?.run;
    if (!run) continue;
    for (const word of run) word.used = true;
    // "Acme" is the client of that name, even beside "Acme Europe".
    const isExact = ({ parts }: Name): boolean => parts.length <= longest;
    const meant = found.filter(
      ({ name }) =>
        isExact(name) || !found.some((other) => other.name.subject.kind === name.subject.kind && isExact(other.name)),
    );
    const subjects = [...new Set(meant.map(({ name }) => name.subject))];
    mentions.push({ start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0, subjects });
  }
  return mentions;
}

/** Puts right a slip of one letter in the first word of a name, where only one name is that close. */
export function mendNames(words: Word[], names: Name[]): void {
  const firsts = [...new Set(names.map(({ parts }) => parts[0] ?? ''))].filter(({ length }) => length >= 6);
  for (const word of words) {
    const close = firsts.filter((first) => distance(first, word.text) <= 1);
    if (close.length === 1) word.text = close[0] as string;
  }
}

/** Those whom a name, or a part of one, could mean. */
export function findSubjects(library: Library, name: string): Subject[] {
  const words = wordsOf(name);
  const [mention] = takeNames(words, namesIn(library), (run) => run.length === words.length);
  return mention?.subjects ?? [];
}
