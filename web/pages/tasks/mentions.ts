import type { Roster } from './task-words.js';

const MOST_NAMES = 6;

/** An `@` that begins a word, unlike the one in an email address, and what has been typed since. */
const BEGUN = /(?<![\p{L}\p{N}])@((?:[^\s@][^\n@]{0,40})?)$/u;

function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** The names that the text before the caret may be on its way to, and where its `@` stands. */
export function completions(before: string, roster: Roster | undefined): { start: number; names: string[] } {
  const begun = BEGUN.exec(before);
  if (!begun || !roster) return { start: 0, names: [] };
  const typed = folded(begun[1] ?? '');
  const employees = roster.assignees.filter(({ state }) => state === 'ai');
  const names = [...new Set([...employees, ...roster.people].map(({ name }) => name))];
  return {
    start: begun.index,
    names: names.filter((name) => ` ${folded(name)}`.includes(` ${typed}`)).slice(0, MOST_NAMES),
  };
}
