import type { IsoDate } from '../calendar.js';
import type { Band, Thresholds } from '../employee/config.js';
import type { SubjectKind } from '../names.js';
import type { Metric, Priority } from '../results.js';

export const DIRECTIVE_KINDS = ['suppress', 'override', 'context', 'target'] as const;

/** What a directive or an insight is about. Null leaves that part open. */
export interface Aim {
  rule: string | null;
  kpi: string | null;
  subject: string | null;
  subjectKind: SubjectKind | null;
}

/** What a person has told an employee. */
export interface Directive extends Aim {
  id: string;
  kind: (typeof DIRECTIVE_KINDS)[number];
  /** The context itself, or the reason for any other kind. */
  text: string;
  /** An override gives a KPI's bands, or a rule's priority. */
  thresholds: Thresholds | null;
  priority: Priority | null;
  target: Band | null;
  /** The last date that it applies to. */
  lastDay: IsoDate | null;
}

/** A model writes a `remark`, and code all the others. */
export const INSIGHT_KINDS = ['flag', 'recovery', 'trend', 'streak', 'concentration', 'reading', 'remark'] as const;
export type InsightKind = (typeof INSIGHT_KINDS)[number];

export const INSIGHT_STATUSES = ['active', 'pending', 'accepted', 'dismissed', 'retired', 'promoted'] as const;
export type InsightStatus = (typeof INSIGHT_STATUSES)[number];

/** Those that each run checks and carries on, and those that a person has taken out of memory. */
export const REMEMBERED: InsightStatus[] = ['active', 'pending', 'accepted'];
export const STRUCK: InsightStatus[] = ['dismissed', 'retired', 'promoted'];

export const OPERATIONS = ['ADD', 'UPDATE', 'DELETE', 'NOOP'] as const;

/** A KPI row, as it stood when it was cited. */
export type Citation = Pick<Metric, 'key' | 'subject' | 'subjectKind' | 'value' | 'previous' | 'status'>;

/** What a run has noticed. Its KPI and subject are those of the first row that it cites. */
export interface Observation extends Aim {
  kind: InsightKind;
  kpi: string;
  /** Markdown without figures, so that a later day can be told it. */
  claim: string;
  /** Markdown with that day's figures, each linked to its row. */
  evidence: string;
  cites: Citation[];
  /** The first date that the claim covers. */
  since: IsoDate;
  status: InsightStatus;
}

export interface Insight extends Observation {
  id: string;
  /** The run that wrote these words, whose rows it cites. */
  source: { revisionId: string; runId: string; revision: number; date: IsoDate };
}

/** What one run is given. No insight in it waits for review. */
export interface Memory {
  directives: Directive[];
  insights: Insight[];
}

export const NO_MEMORY: Memory = { directives: [], insights: [] };
