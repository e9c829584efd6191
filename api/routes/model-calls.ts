import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { transcriptOf } from '../../domain/models/transcript.js';
import { type CallSummary, findCall, listCalls } from '../../store/models/calls.js';
import { findRevision } from '../../store/runs/revisions.js';
import { teamOfRun } from '../analyst/places.js';
import { revisionQuery } from '../analyst/schemas.js';
import { id, idParams, instant } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';

const call = z.object({
  id,
  step: z.string(),
  key: z.string().describe('The same for each attempt at one request'),
  activity: z.string().nullable(),
  connection: z.string(),
  model: z.string(),
  status: z.enum(['sending', 'answered', 'unusable', 'failed', 'unknown']),
  problem: z.string().nullable(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cachedTokens: z.int(),
  estimated: z.boolean().describe('The provider did not count the tokens'),
  cost: z.number().nullable().describe('In dollars. Null for a model without a price'),
  startedAt: instant,
  durationMs: z.number().nullable(),
});

function view(row: CallSummary): z.input<typeof call> {
  const { status, dueAt, startedAt, finishedAt, cost, routeName } = row;
  return {
    ...row,
    connection: routeName,
    status: status === 'sending' && dueAt < new Date() ? 'unknown' : status,
    cost: cost?.toNumber() ?? null,
    durationMs: finishedAt && Math.max(0, finishedAt.getTime() - startedAt.getTime()),
  };
}

const list = route({
  endpoint: 'GET /api/v1/runs/{id}/model-calls',
  summary: 'Every request that a run sent to a model, oldest first',
  access: 'outputs.view',
  params: idParams,
  query: pageQuery.extend(revisionQuery.shape),
  over: teamOfRun,
  response: pageOf(call),
  async handle({ scope, params, query }) {
    const revision = await findRevision(scope, params.id, query.revision);
    const load = async (after: string | undefined, take: number) =>
      (await listCalls(scope, revision.id, after, take)).map(view);
    return paginate(query, z.uuid(), load, (row) => row.id);
  },
});

const get = route({
  endpoint: 'GET /api/v1/runs/{id}/model-calls/{callId}',
  summary: 'What the model saw and said in one call, in placeholders',
  access: 'outputs.view',
  params: idParams.extend({ callId: id }),
  over: teamOfRun,
  response: call.extend({
    transcript: z.array(z.object({ title: z.string(), text: z.string() })),
    request: z.string().describe('The body, exactly as it was sent. Empty once retention has taken it'),
  }),
  async handle({ scope, params }) {
    const row = await findCall(scope, params.id, params.callId);
    if (!row) throw new Fault('not_found', 'The run made no such call.');
    return { ...view(row), transcript: transcriptOf(row.request, row.reply), request: row.request };
  },
});

export const modelCallRoutes = [list, get] as const;
