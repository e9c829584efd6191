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

export const AWKWARD_NAMES = [
  '0969 Ocean View Road',
  'Seven Oaks',
  'Oakmere Foods, Inc.',
  'Red Rock Diner',
  'Cash & Carry',
  'April Baker',
  '=1+1',
  '2026',
  '7',
  'Green',
  'Up North',
  'A|B *Labs*',
  '<b>Bold</b> Co',
  '50% Off Ltd.',
  '株式会社三井',
  'Half Moon',
  'No Limits',
  'Dr. No',
  'May',
  'Target',
  'Cash',
  'Watch',
  'Amber',
  'One',
  '3M',
  '100%',
  'Q4 Launch',
  'Total',
  'The Agency',
  'Yahoo!',
  'On Track',
  'A',
  'Next',
];
