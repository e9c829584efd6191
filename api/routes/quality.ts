import { z } from 'zod';
import { addDays, localDate } from '../../domain/calendar.js';
import { qualityByDay, qualityOf, scoreOf } from '../../domain/evals/quality.js';
import { skillId } from '../../domain/skills/skill.js';
import { listEverHired } from '../../store/employees.js';
import { listLiveRuns, MOST_RUNS, tasksOfRuns } from '../../store/evals/live-runs.js';
import { getOrganization } from '../../store/organizations.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { id } from '../frame/fields.js';
import { route } from '../frame/route.js';

const MOST_LOWEST = 5;

const measured = z.number().nullable();
const quality = z.object({
  runs: z.int(),
  decided: z.int().describe('Actions that a person has decided'),
  score: measured.describe('The mean of the runs, from 0 to 1'),
  approvalRate: measured.describe('Of those decided, from 0 to 1. An edit counts as an approval'),
  editDistance: measured.describe('The mean of those approved, in characters'),
  dollars: measured.describe('For one run. Null where a model without a price was used'),
  tokens: measured,
  seconds: measured,
});

const get = route({
  endpoint: 'GET /api/v1/quality',
  summary:
    "The scores, approvals, edits, cost and time of live runs in the caller's teams: of one employee, one skill or all",
  access: 'outputs.view',
  over: 'any-team',
  query: z.object({
    employeeId: id.optional(),
    skillId: skillId.optional(),
    days: z.coerce.number<number>().int().min(1).max(366).default(90),
  }),
  response: z.object({
    total: quality,
    days: z.array(quality.extend({ date: z.string() })),
    lowest: z
      .array(
        z.object({ runId: id, date: z.string(), task: z.string().nullable().describe('Its title'), score: z.number() }),
      )
      .describe('The runs that scored worst'),
    capped: z.boolean().describe(`Only the newest ${MOST_RUNS} runs are counted`),
  }),
  async handle({ scope, query, teamIds }) {
    await requireFeature(scope, 'analytics');
    const [{ settings }, employees] = await Promise.all([getOrganization(scope), listEverHired(scope)]);
    const employeeIds = employees
      .filter((each) => teamIds.includes(each.teamId) && each.id === (query.employeeId ?? each.id))
      .map((each) => each.id);
    const from = addDays(localDate(new Date(), settings.timeZone), 1 - query.days);
    const runs = await listLiveRuns(scope, { employeeIds, skillId: query.skillId, from });
    const scored = runs.map((run) => ({ ...run, score: scoreOf(run) ?? 1 })).filter(({ score }) => score < 1);
    const worst = scored.sort((a, b) => a.score - b.score).slice(0, MOST_LOWEST);
    const titles = await tasksOfRuns(
      scope,
      worst.map(({ runId }) => runId),
      teamIds,
    );
    const lowest = worst.map((run) => ({ ...run, task: titles.get(run.runId) ?? null }));
    return { total: qualityOf(runs), days: qualityByDay(runs), lowest, capped: runs.length === MOST_RUNS };
  },
});

export const qualityRoutes = [get] as const;
