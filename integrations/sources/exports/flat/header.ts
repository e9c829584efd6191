import type { Column } from '../cells/column.js';
import { readCurrency } from '../cells/currencies.js';
import { cleanText, plainText, titleKey } from '../cells/text.js';
import type { Row } from '../tables/table.js';

export interface TitledColumn extends Column {
  /** Its title's key, and the same without a currency or a hint in brackets. */
  keys: string[];
  /** The currency in a title such as `Amount (EUR)`. */
  currency: string | null;
}

/** The titles that each field goes by, the best first. */
export type Titles<Field extends string> = { [Key in Field]?: string[] };
export type Columns<Field extends string> = { [Key in Field]?: TitledColumn };

export interface Header<Field extends string> {
  row: Row;
  all: TitledColumn[];
  columns: Columns<Field>;
}

export function titledColumns(row: Row): TitledColumn[] {
  return row.cells.flatMap((cell, index) => {
    if (cell === '') return [];
    const [, bare, bracketed = ''] = /^(.+)[([](.+)[)\]]$/.exec(plainText(cell)) ?? [];
    const currency = readCurrency(bracketed) ?? null;
    const isHint = currency !== null || /^(optional|y(es)?\/no?|[dmy/.-]{8,10})$/.test(bracketed);
    const keys = isHint ? [titleKey(cell), titleKey(bare)] : [titleKey(cell)];
    return keys[0] ? [{ index, title: cleanText(cell), keys, currency }] : [];
  });
}

export function headerOf<Field extends string>(row: Row, all: TitledColumn[], titles: Titles<Field>): Header<Field> {
  const columns: Columns<Field> = {};
  for (const field of Object.keys(titles) as Field[]) {
    for (const title of titles[field] ?? []) {
      const key = keyOf(title);
      columns[field] ??= all.find(({ keys }) => keys.includes(key));
    }
  }
  return { row, all, columns };
}

const keysByTitle = new Map<string, string>();

function keyOf(title: string): string {
  const key = keysByTitle.get(title) ?? titleKey(title);
  keysByTitle.set(title, key);
  return key;
}
