import type { IsoDate, Month, Span } from './calendar.js';
import type { Directive } from './memory/memory.js';
import type { SubjectKind } from './names.js';
import type { DataNote } from './records.js';

export const PRIORITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const ANALYSIS_STEPS = [
  'loadMemory',
  'collect',
  'computeKpis',
  'evaluateScorecard',
  'checkEscalations',
  'wakeGate',
  'routeAutonomy',
  'generateReport',
  'groundingGate',
  'consolidateInsight',
  'storeResults',
] as const;
export type AnalysisStep = (typeof ANALYSIS_STEPS)[number];

/** Those in an agent run's loop carry the model's turn, and a tool call its place in that turn too. */
export type AgentStep =
  | 'assembleContext'
  | `callModel/${number}`
  | `callTool/${number}/${number}`
  | `checkAnswer/${number}`
  | 'answerFromFacts'
  | 'reply';

export type StepName = AnalysisStep | AgentStep;

/** Runs that got as far as their ratings and flags. */
export const SCORED = ['completed', 'unchanged', 'blocked'] as const;

export type RunOutcome = 'completed' | 'unchanged' | 'blocked' | 'failed';

/** The first problem of a run whose sources gave nothing that it measures. */
export const NO_USABLE_INPUT = 'There is no usable input.';

/** A measure or an earlier KPI, as a formula took it in. */
export interface MetricInput {
  key: string;
  /** Set for the subjects that a count looked at. */
  subject?: string;
  value: number | null;
}

export interface MetricDetail {
  inputs: MetricInput[];
  /** Why there is no value, and what to do. */
  missing?: string;
  /** What stands in for a value that rightly does not exist, such as `not burning`. */
  instead?: string;
  /** It takes in a month whose books are still open. `settled` is its value a month earlier. */
  provisional?: { settled: number | null; settledInstead: boolean };
  /** Why the value may be too low. */
  partial?: string;
}

/** One KPI's value on one day, overall or for one subject. */
export interface Metric {
  key: string;
  subject: string | null;
  subjectKind: SubjectKind | null;
  value: number | null;
  /** As a fact's: money is its currency's code. */
  unit: string;
  status: string | null;
  previous: number | null;
  previousStatus: string | null;
  /** Where `previous` opens, when it was taken from another run than the baseline. */
  previousRun?: { runId: string; revision: number } | undefined;
  detail: MetricDetail;
}

export interface Flag {
  rule: string;
  priority: Priority;
  kpi: string;
  subject: string | null;
  subjectKind: SubjectKind | null;
  /** Markdown, with each figure linked to its fact. */
  message: string;
  nextStep: string;
  isNew: boolean;
  /** The date on which it was first raised, once the run has remembered that. */
  since?: IsoDate | null;
  /** For how long a person has snoozed it or a directive holds it back, such as `until it worsens`. */
  snoozed?: string | null;
  /** Who is told, and how. */
  routes?: string[];
}

export interface MonthlySeries {
  measure: string;
  points: { month: Month; value: number | null }[];
}

/** What computing the KPIs found, beside their values. */
export interface Findings {
  /** The company that the books name. */
  company: string | null;
  currency: string;
  /** The dates that each window stood for. */
  periods: Record<string, Span>;
  /** The month whose books are still open, if any. */
  provisionalMonth: Month | null;
  directLaborAccounts: string[];
  /** Income and costs of each settled month, to notice a later restatement. */
  settledMonths: Record<Month, { income: number; costs: number }>;
  series: MonthlySeries[];
  notes: DataNote[];
}

/** The latest completed analysis of an earlier date. */
export interface Baseline {
  date: IsoDate;
  metrics: Metric[];
  flags: Flag[];
  findings: Findings;
  /** Those that it was rated under. */
  directives?: Directive[];
}
