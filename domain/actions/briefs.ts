import type { Analysis } from '../analysis.js';
import type { Recipient } from '../audiences.js';
import { formatDate, type IsoDate, weekdayOf } from '../calendar.js';
import type { Scorecard } from '../employee/config.js';
import { withDataQuality, writeBrief } from '../report/brief.js';
import { changes } from '../report/changes.js';
import { flagList } from '../report/flags.js';
import { glance } from '../report/glance.js';
import type { Baseline, Metric } from '../results.js';
import { answerQuestions } from '../scorecard/answers.js';
import { flagIdentity } from '../scorecard/escalation.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import type { ActionType } from './catalogue.js';
import { type Draft, type EvidenceItem, type Proposal, resolveRoutes } from './proposal.js';

export function evidenceOf(scorecard: Scorecard, metrics: Metric[]): EvidenceItem[] {
  return metrics.map(({ key, subject, value, unit }) => ({
    label: scorecard.kpis[key]?.label ?? key,
    value,
    unit,
    kpi: { key, subject },
  }));
}

function proposal(
  { config, metrics, flags }: Analysis,
  type: ActionType,
  key: string,
  draft: Draft,
  routes: string[],
  allowlist: Recipient[],
): Proposal {
  const overall = metrics.filter(({ subject }) => subject === null);
  const known = overall.filter(({ detail }) => !detail.missing).length;
  const asked = answerQuestions(config.scorecard, metrics, flags).flatMap((answer) => answer.metrics);
  return {
    type,
    key,
    priority: 'low',
    subject: null,
    subjectKind: null,
    draft,
    evidence: {
      items: evidenceOf(config.scorecard, asked.length > 0 ? asked : overall),
      basis: `${known} of its ${overall.length} overall KPIs have a value.`,
    },
    // Never below a half: a brief that says what is missing is still true.
    confidence: 0.5 + (0.5 * known) / Math.max(1, overall.length),
    destinations: resolveRoutes(routes, allowlist),
  };
}

export function briefKey(employeeId: string, date: IsoDate): string {
  return `${employeeId}/${date}`;
}

export function proposeBrief(analysis: Analysis, employeeId: string, report: string, allowlist: Recipient[]): Proposal {
  const { organization, config, date, findings } = analysis;
  const subject = `${organization}: ${config.employee.name} brief, ${formatDate(date)}`;
  const body = withDataQuality(report.replace(/^# .*\n+/, ''), findings);
  return proposal(
    analysis,
    'brief',
    briefKey(employeeId, date),
    { subject, body },
    config.autonomy.routes.brief,
    allowlist,
  );
}

/** A model's confidence in its prose can only lower that of the brief. */
export function withWriterConfidence(brief: Proposal, confidence: number): Proposal {
  if (confidence >= brief.confidence) return brief;
  const basis = `${brief.evidence.basis} A model wrote its prose, with less confidence than that.`;
  return { ...brief, confidence, evidence: { ...brief.evidence, basis } };
}

/** The template's version of a brief whose prose was blocked. Only a person can send it. */
export function proposeStandIn(analysis: Analysis, employeeId: string, allowlist: Recipient[]): Proposal {
  const brief = proposeBrief(analysis, employeeId, writeBrief(analysis), allowlist);
  return {
    ...brief,
    evidence: { ...brief.evidence, standIn: true },
    needsPerson: "The model's brief was blocked twice. This is the template's version, which you can send instead.",
  };
}

export function proposeAllClear(analysis: Analysis, employeeId: string, allowlist: Recipient[]): Proposal {
  const { organization, config, date, baseline } = analysis;
  const draft = {
    subject: `${organization}: all clear, ${formatDate(date)}`,
    body: `Nothing has changed since the brief of ${formatDate(baseline?.date ?? date)}.`,
  };
  return proposal(analysis, 'all_clear', `${employeeId}/${date}`, draft, config.autonomy.routes.brief, allowlist);
}

/** The date of the digest that this run owes: its own, or that of a digest day that was missed. */
export function digestDate({ config, date, missedDates = [] }: Analysis): IsoDate | undefined {
  return [...missedDates, date].findLast((day) => weekdayOf(day) === config.autonomy.digestDay);
}

/** The same day's results, set beside those of a week before. */
export function comparedWith(analysis: Analysis, baseline: Baseline | null): Analysis {
  const before = indexMetrics(baseline?.metrics ?? []);
  const standing = new Set(baseline?.flags.map(flagIdentity));
  const metrics = analysis.metrics.map((metric) => {
    const old = before(metric.key, metric.subject);
    return { ...metric, previous: old?.unit === metric.unit ? old.value : null, previousStatus: old?.status ?? null };
  });
  return {
    ...analysis,
    baseline,
    metrics,
    flags: analysis.flags.map((flag) => ({ ...flag, isNew: !standing.has(flagIdentity(flag)) })),
  };
}

export function proposeDigest(week: Analysis, employeeId: string, date: IsoDate, allowlist: Recipient[]): Proposal {
  const moves = week.baseline ? changes(week) : ['There is no earlier week to compare with yet.'];
  const body = [
    '## At a glance',
    glance(week).join('\n'),
    '## What changed',
    moves.join('\n'),
    '## Flags',
    flagList(week).join('\n'),
  ].join('\n\n');
  const subject = `${week.organization}: the week to ${formatDate(week.date)}`;
  return proposal(
    week,
    'digest',
    `${employeeId}/${date}`,
    { subject, body },
    week.config.autonomy.routes.digest,
    allowlist,
  );
}
