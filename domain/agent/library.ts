import type { Analysis } from '../analysis.js';
import type { IsoDate } from '../calendar.js';
import type { Memory } from '../memory/memory.js';
import type { Aliases } from '../names.js';
import type { RecordKind, RecordOf } from '../records.js';
import type { FactAddress } from '../report/markdown.js';

export type RunAddress = NonNullable<FactAddress['run']>;

/** An analysis, with the run in which its figures open. */
export interface Edition extends Analysis {
  run: RunAddress;
}

export interface SourceRow {
  /** What the row gave to the measure. */
  value: number;
  record: RecordOf[RecordKind];
}

/** What an answer may be drawn from. */
export interface Library {
  /** The day of the question, in the organization's zone. */
  today: IsoDate;
  latest: Edition;
  aliases: Aliases;
  /** As it stands today, which may be newer than that of the latest analysis. */
  memory: Memory;
  /** The last analysis on or before a date. */
  on(date: IsoDate): Promise<Edition | null>;
  /** Of a measure in the latest analysis: the largest first, and how many there are. */
  rows(measure: string, subject: string | null): Promise<{ rows: SourceRow[]; total: number }>;
}
