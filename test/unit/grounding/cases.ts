import { readFileSync } from 'node:fs';
import type { Fact } from '../../../domain/facts.js';

export const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8');

export const factSets: Record<string, { facts: Fact[]; names?: string[] }> = JSON.parse(
  fixture('grounding/facts.json'),
);

/** Model-labelled texts. `@ name` picks a fact set, `+` is true, `-` is false, and `\n` is a line break. */
export function labelledTexts(file: string) {
  let set = '';
  return fixture(`grounding/${file}`)
    .split('\n')
    .flatMap((line) => {
      if (line.startsWith('@')) set = line.slice(2);
      if (!/^[+-] /.test(line)) return [];
      return { text: line.slice(2).replaceAll('\\n', '\n'), grounded: line.startsWith('+'), ...factSets[set] };
    });
}
