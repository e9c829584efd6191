import { nameKey } from '../../../domain/names.js';
import { cleanText } from '../exports/cells/text.js';

/**
 * KPIs know people and projects by name, and Productive lets two share one. Called oldest first, this gives each the
 * first of its spellings that is free, so a newcomer never renames those before it.
 */
export function nameGiver(): (...spellings: [string, ...string[]]) => string {
  const taken = new Set<string>();
  return (...spellings) => {
    const isFree = (name: string): boolean => !taken.has(nameKey(name));
    let name = spellings.map(cleanText).find(isFree);
    for (let number = 2; name === undefined; number++) name = [`${cleanText(spellings[0])} (${number})`].find(isFree);
    taken.add(nameKey(name));
    return name;
  };
}
