import type { IsoDate } from './calendar.js';
import type { EmployeeConfig } from './employee/config.js';
import type { Memory } from './memory/memory.js';
import type { Baseline, Findings, Flag, Metric } from './results.js';

/** One day's computed results: all that a report is written from. */
export interface Analysis {
  organization: string;
  date: IsoDate;
  config: EmployeeConfig;
  metrics: Metric[];
  flags: Flag[];
  findings: Findings;
  baseline: Baseline | null;
  /** As pinned on the revision. `config` has its directives applied. */
  memory: Memory;
  /** The scheduled days before this one that had no output. */
  missedDates?: IsoDate[];
}
