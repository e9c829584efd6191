import type { RecordKind } from '../../../../domain/records.js';
import type { CellReader } from '../cells/cell-reader.js';
import { quote } from '../cells/text.js';
import type { Reading, Recognized } from '../reading.js';
import { refuse, refuseRow } from '../refusal.js';
import type { Row, Table } from '../tables/table.js';
import { type Header, headerOf, type TitledColumn, type Titles } from './header.js';

/** A table with one header and a record in each row. */
export interface FlatLayout<Field extends string> {
  name: string;
  kind: RecordKind;
  titles: Titles<Field>;
  required: NoInfer<Field>[];
  /** Titles that show a table to be something else. */
  excludes?: string[];
  /** Whether a title may occur twice. */
  repeats?: boolean;
  read(table: Table, header: Header<Field>, cells: CellReader): Promise<Reading>;
}

export type Matcher = (table: Table, row: Row, all: TitledColumn[]) => Recognized | null;

/** Matches a row that has all the required titles or, as `partial`, all but one of them and most of the others. */
export function flatLayout<Field extends string>(layout: FlatLayout<Field>): Matcher {
  const { name, kind, titles, required, excludes = [] } = layout;
  return (table, row, all) => {
    if (all.length < 2 || all.some(({ keys }) => keys.some((key) => excludes.includes(key)))) return null;
    const header = headerOf(row, all, titles);
    const found = Object.values<TitledColumn | undefined>(header.columns).filter((column) => column !== undefined);
    const [missing, ...alsoMissing] = required.filter((field) => !header.columns[field]);
    if (missing) {
      if (alsoMissing.length > 0 || found.length < Math.max(2, 0.55 * Object.keys(titles).length)) return null;
      const mapping = kind === 'time' ? ', or map its columns with the `timeMappings` setting' : '';
      const read = async (): Promise<Reading> =>
        refuse(`It has no ${titles[missing]?.[0]} column. Save it with that column${mapping}.`);
      return { layout: name, kind, partial: true, read };
    }
    const repeated = found.find((column) => all.some((other) => other !== column && other.keys[0] === column.keys[0]));
    const read = async (cells: CellReader): Promise<Reading> => {
      if (repeated && !layout.repeats)
        refuseRow(row.line, `two columns are called ${quote(repeated.title)}. Remove or rename one.`);
      return layout.read(table, header, cells);
    };
    return { layout: name, kind, partial: false, read };
  };
}

export function refuseEmpty(): never {
  refuse('It has a header but no rows. Fill it in, or export a period that has some.');
}
