import type { z } from 'zod';
import { suppressorOf } from '../../domain/memory/aim.js';
import { basisOf } from '../../domain/report/brief.js';
import { explainAnswer } from '../../domain/report/glance.js';
import { type Metric, SCORED } from '../../domain/results.js';
import { answerQuestions } from '../../domain/scorecard/answers.js';
import { loadDay } from '../../store/runs/results.js';
import { getRevision, type Revision } from '../../store/runs/revisions.js';
import type { Reader } from '../../store/scope.js';
import type { metricSchema, resultsSchema } from './schemas.js';

/** Field by field: a run has thousands of metrics, and spreading each took a tenth of a page's time. */
export function metricView(metric: Metric): z.input<typeof metricSchema> {
  const { key, subject, subjectKind, value, unit, status, previous, previousStatus, detail } = metric;
  const { missing, instead, partial } = detail;
  const provisional = detail.provisional !== undefined;
  return {
    key,
    subject,
    subjectKind,
    value,
    unit,
    status,
    previous,
    previousStatus,
    missing,
    instead,
    partial,
    provisional,
  };
}

export async function resultsOf(reader: Reader, revision: Revision): Promise<z.input<typeof resultsSchema> | null> {
  if (revision.run.kind !== 'analysis' || !SCORED.some((status) => status === revision.status)) return null;
  const { baselineId } = revision;
  const [analysis, baseline] = await Promise.all([
    loadDay(reader, revision),
    baselineId ? getRevision(reader, baselineId) : null,
  ]);
  const { organization, date, config, metrics, flags, findings, memory } = analysis;
  // Where the template was blocked, the flags may be the very text that the gate refused.
  const checked = revision.status !== 'blocked' || revision.writer === 'model';
  return {
    runId: revision.runId,
    revision: revision.number,
    date,
    organization,
    baselineDate: baseline?.run.date ?? null,
    currency: findings.currency,
    provisionalMonth: findings.provisionalMonth,
    writer: revision.writer,
    scorecard: config.scorecard,
    answers: answerQuestions(config.scorecard, metrics, flags).map((answer) => ({
      ...answer,
      kpis: answer.metrics.map(({ key }) => key),
      explanation: explainAnswer(analysis, answer),
    })),
    metrics: metrics.map(metricView),
    flags: checked
      ? flags.map((flag) => ({
          ...flag,
          title: config.escalation[flag.rule]?.title ?? flag.rule,
          heldBack: suppressorOf(memory.directives, flag)?.text,
        }))
      : [],
    series: findings.series.map((series) => {
      const { label = series.measure, unit = 'count' } = config.measures[series.measure] ?? {};
      return { ...series, label, unit: unit === 'money' ? findings.currency : unit };
    }),
    report: revision.status === 'completed' ? revision.report : null,
    dataQuality: findings.notes,
    basis: basisOf(findings),
  };
}
