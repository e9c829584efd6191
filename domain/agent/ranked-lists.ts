import type { Printed } from '../prose/print.js';
import { type Figure, figuresOf } from './figures.js';
import type { Edition } from './library.js';
import { ORDERS, type Order, ranked } from './ranking.js';

const CLAIMS: Record<Order, RegExp> = {
  most: /\b(?:top|largest|biggest|highest|leading|main|most(?! (?:urgent|important|pressing|recent)))\b/i,
  least: /\b(?:bottom|smallest|lowest|least|fewest)\b/i,
  worst: /\b(?:worst|weakest)\b/i,
  best: /\b(?:best|strongest)\b/i,
};

/** "The largest balances:" claims a rank for each line below it, and the grounding gate reads each line by itself. */
export function checkRankedLists(latest: Edition, lines: (Printed & { isItem: boolean })[]): string[] {
  return lines.flatMap(({ markdown, cited, isItem }, index) => {
    const order = !isItem && cited.length === 0 && ORDERS.find((each) => CLAIMS[each].test(markdown));
    const rest = lines.slice(index + 1);
    if (!order || !(markdown.endsWith(':') || rest[0]?.isItem)) return [];
    const end = rest.findIndex((line) => line.isItem !== rest[0]?.isItem || line.markdown.endsWith(':'));
    const items = (end < 0 ? rest : rest.slice(0, end)).map((line) => line.cited[0] as Figure | undefined);
    const leaders = ranked(latest.config.scorecard, figuresOf(latest, items[0]?.name ?? ''), order);
    const isRight = (item: Figure | undefined, place: number): boolean =>
      Boolean(item?.subject) && item?.name === leaders[place]?.name && item?.value === leaders[place]?.value;
    return items.every(isRight) ? [] : `A list of the ${order} gives each one's figure, in the order of the rank tool.`;
  });
}
