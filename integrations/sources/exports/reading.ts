import type { IsoDate, Span } from '../../../domain/calendar.js';
import type { RecordKind, RecordOf } from '../../../domain/records.js';
import type { CellReader } from './cells/cell-reader.js';

/** What one table gave. */
export interface Reading<Kind extends RecordKind = RecordKind> {
  records: RecordOf[Kind][];
  spans?: Span[];
  asOf?: IsoDate | null;
  lacks?: string[];
  /** Oddities that do not stop the table from being used. */
  notes?: string[];
  basis?: 'accrual' | 'cash' | null;
  company?: string | null;
  /** Epoch milliseconds, from a report's footer. */
  exportedAt?: number | null;
  /** An aging summary, which has no invoices. */
  summary?: boolean;
}

/** A table whose layout is known. `read` may be called more than once, and refuses a table that cannot be used. */
export interface Recognized {
  layout: string;
  kind: RecordKind | null;
  /** Whether it only comes close to the layout, so that a person may want to map its columns. */
  partial: boolean;
  read(cells: CellReader): Promise<Reading>;
}
