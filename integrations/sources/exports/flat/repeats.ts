import { nameKey } from '../../../../domain/names.js';
import type { Origin } from '../../../../domain/records.js';
import { quote } from '../cells/text.js';
import { refuse } from '../refusal.js';

const MOST_ROWS = 100;

/** For lists in which a name stands for one thing: an exact repeat counts once, and a differing one refuses the table. */
export function withoutRepeats<Item extends Origin>(
  items: Item[],
  nameOf: (item: Item) => string,
  canCoexist: (a: Item, b: Item) => boolean = () => false,
): { records: Item[]; notes: string[] } {
  const byName = new Map<string, Item[]>();
  const content = (item: Item): string => nameKey(JSON.stringify({ ...item, line: 0 }));
  const notes: string[] = [];
  const records = items.filter((item) => {
    const key = nameKey(nameOf(item));
    const earlier = byName.get(key) ?? [];
    if (earlier.length >= MOST_ROWS)
      refuse(`It has over ${MOST_ROWS} rows for ${quote(nameOf(item))}, which is the limit.`);
    const clash = earlier.find((other) => !canCoexist(other, item));
    if (!clash) {
      byName.set(key, [...earlier, item]);
      return true;
    }
    if (content(clash) !== content(item)) {
      refuse(
        `Rows ${clash.line} and ${item.line} say different things about ${quote(nameOf(item))}. Keep one of them.`,
      );
    }
    notes[0] ??= `Row ${item.line} repeats row ${clash.line}, for ${quote(nameOf(item))}. Each such repeat is counted once.`;
    return false;
  });
  return { records, notes };
}
