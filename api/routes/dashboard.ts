import { z } from 'zod';
import { SCORED } from '../../domain/results.js';
import { readAtOnce } from '../../store/at-once.js';
import { listHistory } from '../../store/runs/history.js';
import { findingsOf } from '../../store/runs/results.js';
import { findLatestId, getRevision } from '../../store/runs/revisions.js';
import { summarize } from '../../store/runs/summaries.js';
import { teamOfEmployee } from '../analyst/places.js';
import { resultsOf } from '../analyst/results.js';
import { dataNote, historyPoint, resultsSchema, runSummary } from '../analyst/schemas.js';
import { idParams } from '../frame/fields.js';
import { route } from '../frame/route.js';

const TREND_DATES = 30;

const today = route({
  endpoint: 'GET /api/v1/employees/{id}/today',
  summary: "An employee's latest brief, and the state of its newest run",
  access: 'outputs.view',
  params: idParams,
  over: teamOfEmployee,
  response: z.object({
    latest: runSummary.nullable().describe('The newest run of the latest date, whatever became of it'),
    results: resultsSchema.nullable().describe('Those of the latest completed run'),
    dataQuality: z
      .array(dataNote)
      .describe('Of the newest run that has any, since a source can go stale on a quiet day'),
  }),
  handle: ({ scope, params }) =>
    readAtOnce(scope, async (reader) => {
      const [latestId, briefId] = await Promise.all([
        findLatestId(reader, params.id),
        findLatestId(reader, params.id, ['completed']),
      ]);
      const [[latest = null], results, newer] = await Promise.all([
        summarize(reader, latestId ? [latestId] : []),
        briefId ? getRevision(reader, briefId).then((revision) => resultsOf(reader, revision)) : null,
        latestId && latestId !== briefId ? getRevision(reader, latestId).then(findingsOf) : null,
      ]);
      return { latest, results, dataQuality: newer?.notes ?? results?.dataQuality ?? [] };
    }),
});

const scorecard = route({
  endpoint: 'GET /api/v1/employees/{id}/scorecard',
  summary: "An employee's latest ratings, with the trend of each overall KPI",
  access: 'outputs.view',
  params: idParams,
  over: teamOfEmployee,
  response: z.object({
    results: resultsSchema.nullable(),
    trends: z
      .record(z.string(), z.array(historyPoint))
      .describe(`By KPI: up to ${TREND_DATES} dates, the oldest first`),
  }),
  async handle({ scope, params }) {
    const id = await findLatestId(scope, params.id, [...SCORED]);
    if (!id) return { results: null, trends: {} };
    const revision = await getRevision(scope, id);
    const [results, trends] = await Promise.all([
      resultsOf(scope, revision),
      listHistory(scope, { employeeId: params.id, upTo: revision.run.date, dates: TREND_DATES }),
    ]);
    return { results, trends };
  },
});

export const dashboardRoutes = [today, scorecard] as const;
