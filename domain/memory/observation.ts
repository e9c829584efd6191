import type { Analysis } from '../analysis.js';
import type { IsoDate } from '../calendar.js';
import { groundBrief } from '../report/ground-brief.js';
import { escapeMarkdown, linkName } from '../report/markdown.js';
import { labelOf, printMarked } from '../report/references.js';
import type { Metric } from '../results.js';
import { type InsightKind, NO_MEMORY, type Observation } from './memory.js';

export interface Wording {
  kind: InsightKind;
  claim: string;
  since: IsoDate;
  /** Without it, each row's value and rating. */
  evidence?: string;
  rule?: string;
}

/** An observation by code, and the rows that the gate reads it against. */
export interface Candidate {
  observation: Observation;
  rows: Metric[];
}

function state({ config: { scorecard } }: Analysis, row: Metric): string {
  const label = `${labelOf(scorecard, row)}${row.subject ? ` for ${linkName(row)}` : ''}`;
  const verb = row.unit === 'count' || row.value === null ? ':' : ' is';
  return `${label}${verb} ${printMarked(scorecard, row)}${row.status ? `, rated ${escapeMarkdown(row.status)}` : ''}.`;
}

export function observationOf(analysis: Analysis, rows: Metric[], wording: Wording): Observation {
  const { key: kpi, subject, subjectKind } = rows[0] as Metric;
  const { kind, claim, since, rule = null, evidence = rows.map((row) => state(analysis, row)).join(' ') } = wording;
  const cites = rows.map(({ unit, detail, previousStatus, ...cite }) => cite);
  return { kind, rule, kpi, subject, subjectKind, claim, evidence, cites, since, status: 'active' };
}

export function candidate(analysis: Analysis, rows: Metric[], wording: Wording): Candidate {
  return { observation: observationOf(analysis, rows, wording), rows };
}

/** Against the rows that it cites and no others. */
export function isGrounded(analysis: Analysis, { observation: { claim, evidence }, rows }: Candidate): boolean {
  const cited = { ...analysis, metrics: rows, flags: [], baseline: null, memory: NO_MEMORY };
  return groundBrief(cited, `${claim}\n\n${evidence}`).grounded;
}
