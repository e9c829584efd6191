import { z } from 'zod';
import { REMOVED } from '../../domain/care/retention.js';
import { Fault } from '../../domain/errors.js';
import { applyDirectives } from '../../domain/memory/apply.js';
import { describeInputs } from '../../domain/metrics/describe-inputs.js';
import { nameKey } from '../../domain/names.js';
import { kpiOf } from '../../domain/scorecard/rating.js';
import { configOf } from '../../store/employees.js';
import { readEvidence } from '../../store/evidence.js';
import { listHistory } from '../../store/runs/history.js';
import { listMetrics } from '../../store/runs/metrics.js';
import { directivesOf, findingsOf } from '../../store/runs/results.js';
import { findRevision } from '../../store/runs/revisions.js';
import { getManifest } from '../../store/snapshots.js';
import { teamOfRun } from '../analyst/places.js';
import { metricView } from '../analyst/results.js';
import { historyPoint, measureSchema, metricSchema, revisionQuery, scorecardSchema, span } from '../analyst/schemas.js';
import { idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';

const HISTORY_DATES = 90;

const subjectQuery = revisionQuery.extend({
  subject: z.string().max(1000).optional().describe('A client, project or person'),
});

const figure = route({
  endpoint: 'GET /api/v1/runs/{id}/kpis/{key}',
  summary: "One figure's formula, inputs and history",
  access: 'outputs.view',
  params: idParams.extend({ key: z.string() }),
  query: subjectQuery,
  over: teamOfRun,
  response: z.object({
    date: z.string(),
    revision: z.int(),
    metric: metricSchema,
    kpi: scorecardSchema.shape.kpis.valueType,
    scale: scorecardSchema.shape.scale,
    labels: z.record(z.string(), z.string()).describe('By key, for each measure and KPI that a formula can name'),
    inputs: z.array(
      z.object({
        key: z.string().describe('As the formula writes it'),
        type: z.enum(['measure', 'kpi', 'length']).describe('A measure opens to its rows, and a KPI to its own figure'),
        label: z.string(),
        subject: z.string().nullable(),
        value: z.number().nullable(),
        unit: z.string(),
        measure: measureSchema.nullable(),
        period: span.nullable(),
      }),
    ),
    history: z.array(historyPoint).describe(`Up to ${HISTORY_DATES} dates, the oldest first`),
  }),
  async handle({ scope, params: { id, key }, query }) {
    const revision = await findRevision(scope, id, query.revision);
    const { employeeId, date } = revision.run;
    const [usual, directives, metrics] = await Promise.all([
      configOf(scope, revision.employeeVersionId),
      directivesOf(scope, revision),
      listMetrics(scope, revision.id),
    ]);
    const config = applyDirectives(usual, directives);
    const metric = metrics.find(
      (each) => each.key === key && nameKey(each.subject ?? '') === nameKey(query.subject ?? ''),
    );
    const kpi = metric && kpiOf(config.scorecard, metric);
    if (!metric || !kpi) throw new Fault('not_found', 'This run has no such figure.');

    const subject =
      metric.subject && metric.subjectKind ? { kind: metric.subjectKind, name: metric.subject } : undefined;
    const history = await listHistory(scope, { employeeId, upTo: date, dates: HISTORY_DATES, key, subject });
    return {
      date,
      revision: revision.number,
      metric: metricView(metric),
      kpi,
      scale: config.scorecard.scale,
      labels: Object.fromEntries(
        Object.entries({ ...config.measures, ...config.scorecard.kpis }).map(([name, { label }]) => [name, label]),
      ),
      inputs: describeInputs(config, metric, date, findingsOf(revision)?.currency ?? 'USD'),
      history: history[key] ?? [],
    };
  },
});

const rows = route({
  endpoint: 'GET /api/v1/runs/{id}/measures/{key}/rows',
  summary: 'The source rows behind a measure, each with its file and line',
  access: 'outputs.view',
  params: idParams.extend({ key: z.string() }),
  query: subjectQuery.extend(pageQuery.shape),
  over: teamOfRun,
  response: pageOf(
    z.object({
      file: z.string(),
      line: z.int(),
      value: z.number().describe("What the row gave to the measure, in the measure's unit"),
      fields: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
    }),
  ).extend({
    total: z.int(),
    removed: z.string().optional().describe('Why there are none, once retention has taken them'),
  }),
  async handle({ scope, params, query }) {
    const { evidenceHash, snapshotId, recordsRemovedAt } = await findRevision(scope, params.id, query.revision);
    if (recordsRemovedAt) return { items: [], nextCursor: null, total: 0, removed: REMOVED.records };
    if (!evidenceHash || !snapshotId) throw new Fault('not_found', 'This run has not computed its KPIs.');
    const manifest = await getManifest(scope, snapshotId);
    let total = 0;
    // Evidence never changes, so a row's position is a stable key.
    const page = await paginate(
      query,
      z.int().min(0),
      async (after, limit) => {
        const offset = after === undefined ? 0 : after + 1;
        const found = await readEvidence(scope, manifest, {
          evidenceHash,
          measure: params.key,
          subject: query.subject ?? null,
          offset,
          limit,
        });
        total = found.total;
        return found.rows.map(({ value, record: { file, line, ...fields } }, index) => ({
          file,
          line,
          value,
          fields,
          position: offset + index,
        }));
      },
      ({ position }) => position,
    );
    return { ...page, total };
  },
});

export const figureRoutes = [figure, rows] as const;
