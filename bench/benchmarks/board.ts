import { createActivities } from '../../activities/index.js';
import { openServers, type Servers } from '../../cli/servers/open.js';
import { startWorker } from '../../cli/servers/worker.js';
import { readSettings } from '../../settings.js';
import { serveApi } from '../../test/support/api.js';
import { openTeams, type Teams } from '../../test/support/teams.js';
import type { Benchmark, Result } from '../support/benchmark.js';
import { timeRequests } from '../support/requests.js';
import { withScratchFolder } from '../support/running-cadre.js';

const TASKS = 100_000;
const PEOPLE = 10;
const HELD = 20;
const VERBS = [
  'export',
  'import',
  'filter',
  'archive',
  'share',
  'print',
  'rename',
  'merge',
  'search',
  'approve',
  'undo',
];
const NOUNS = ['invoices', 'reports', 'projects', 'clients', 'receipts', 'budgets', 'timesheets'];

/** All on one board, which is the hardest case: seven in ten are done, and one in ten is somebody's now. */
async function fillBoard({ db, organization, product }: Teams, seatIds: string[]): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Task" (id, "organizationId", "teamId", number, title, body, words, type, status, position, "assigneeSeatId")
    SELECT uuidv7(), ${organization.id}::uuid, ${product.id}::uuid, n, title, repeat('Some detail of the work. ', 16),
      title || ' some detail of the work', (enum_range(NULL::"TaskType"))[1 + n / 30 % 5], status::"TaskStatus", -n,
      CASE WHEN status <> 'backlog' THEN (${seatIds}::uuid[])[1 + n / 150 % ${PEOPLE}] END
    FROM generate_series(1, ${TASKS}::int) n,
      concat_ws(' ', (${VERBS}::text[])[1 + n % 11], (${NOUNS}::text[])[1 + n % 7], 'case' || n % 997) title,
      coalesce((ARRAY['assigned', 'in_progress', 'in_review'] || array_fill('backlog'::text, ARRAY[6]))[1 + n % 30], 'done') status`;
}

async function measure(servers: Servers, rounds: number): Promise<Result> {
  const api = await serveApi(servers);
  const teams = await openTeams({ ...servers, api });
  const people = [];
  for (let count = 0; count < PEOPLE; count++) people.push(await teams.person(`Person ${count}`, 'team_owner'));
  const [lead] = people;
  await fillBoard(
    teams,
    people.map(({ seatId }) => seatId),
  );
  await servers.db.$executeRaw`VACUUM ANALYZE`;

  const worker = await startWorker(servers, createActivities(servers));
  const tasks = [];
  for (let count = 0; count < HELD; count++) tasks.push(await teams.assign({ body: 'For @Person 0' }));
  await teams.idle();
  await worker.stop();
  await servers.db.$executeRaw`CHECKPOINT`;

  const board = `teams/${teams.product.id}/board`;
  return timeRequests(servers.settings.home, rounds, [
    ['The board', lead, board],
    ['My tasks on it', lead, board, { assignee: 'me' }],
    ['One type', lead, board, { type: 'test' }],
    ['A rare word', lead, board, { q: 'case123' }],
    ['Two common words', lead, board, { q: 'export invoi' }],
    ['A word that every task has', lead, board, { q: 'detail' }],
    ['A number', lead, board, { q: '#4711' }],
    ['More of a column', lead, 'tasks', { teamId: teams.product.id, status: 'done' }],
    ["A team's tasks", lead, 'tasks', { teamId: teams.product.id }],
    ['One task', lead, `tasks/${tasks[0].id}`],
    ['The inbox', lead, 'inbox'],
    ['Its tasks alone', lead, 'inbox', { kind: 'task' }],
  ]).finally(() => Promise.all([api.close(), teams.close()]));
}

export const benchmark: Benchmark = {
  title: 'The board and the inbox with 100,000 tasks',
  run: ({ rounds }) =>
    withScratchFolder(async (home) => {
      const servers = await openServers(readSettings({ PATH: process.env.PATH, CADRE_HOME: home, PORT: '0' }));
      return measure(servers, rounds).finally(servers.close);
    }),
};
