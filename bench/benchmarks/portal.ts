import { join } from 'node:path';
import { openServers, type Servers } from '../../cli/servers/open.js';
import { readSettings } from '../../settings.js';
import { serveApi } from '../../test/support/api.js';
import type { Benchmark, Result } from '../support/benchmark.js';
import { writeLargeAgency } from '../support/large-agency.js';
import { copyRunBack, fillAuditLog } from '../support/long-history.js';
import { timeRequests } from '../support/requests.js';
import { runAnalyze, withScratchFolder } from '../support/running-cadre.js';

const DATE = '2026-12-15';

async function measure(servers: Servers, runId: string, rounds: number): Promise<Result> {
  const { db } = servers;
  const { employee } = await db.run.findUniqueOrThrow({
    where: { id: runId },
    include: { employee: { include: { seat: true, organization: true } } },
  });
  const { organization, seat } = employee;
  const api = await serveApi(servers);
  const [owner, lead] = [await api.as('owner', organization), await api.as('team_owner', organization, seat.teamId)];
  await copyRunBack(db, runId, 729);
  await fillAuditLog(db, 1_000_000, organization.id, seat.teamId, owner.id);
  await db.$executeRaw`VACUUM ANALYZE`;
  await db.$executeRaw`CHECKPOINT`;

  const { name: subject } = await db.subject.findFirstOrThrow({
    where: { kind: 'project', metrics: { some: { revision: { runId } } } },
  });
  const requests = [
    ['Today', owner, `employees/${employee.id}/today`],
    ['Scorecard', owner, `employees/${employee.id}/scorecard`],
    ['Runs', owner, 'runs'],
    ['Runs that failed', owner, 'runs', { status: 'failed' }],
    ['One run', owner, `runs/${runId}`],
    ["A project's figure", owner, `runs/${runId}/kpis/project_burn_pct`, { subject }],
    ['Its rows', owner, `runs/${runId}/measures/billed_to_budget/rows`, { subject }],
    ['Employees', owner, 'employees'],
    ['One employee', owner, `employees/${employee.id}`],
    ['Its autonomy', owner, `employees/${employee.id}/autonomy`],
    ['Inbox', owner, 'inbox'],
    ['Actions', owner, 'actions'],
    ['People', owner, 'people'],
    ['Audit', owner, 'audit'],
    ['Audit: one actor', owner, 'audit', { actor: owner.id }],
    ['Audit: a rare action', owner, 'audit', { action: 'employee.hired' }],
    ['Audit: a target type, long ago', owner, 'audit', { targetType: 'run', from: '2100-02-01', to: '2100-02-07' }],
    ['Audit: an actor and an action that never meet', owner, 'audit', { actor: 'system', action: 'session.started' }],
    ['Audit: an actor and a target that never meet', owner, 'audit', { actor: 'system', targetType: 'person' }],
    [
      'Audit: an action and a target that never meet',
      owner,
      'audit',
      { action: 'run.completed', targetType: 'person' },
    ],
    ["Audit: a team's", lead, 'audit'],
    ["Audit: a team's, by an actor it never had", lead, 'audit', { actor: owner.id }],
    ["Audit: a team's, by an action it never had", lead, 'audit', { action: 'session.started' }],
  ] as const;

  return timeRequests(servers.settings.home, rounds, requests).finally(api.close);
}

export const benchmark: Benchmark = {
  title: 'The portal with two years of runs and a million audit entries',
  run: ({ rounds }) =>
    withScratchFolder(async (scratch) => {
      const [folder, home] = [join(scratch, 'exports'), join(scratch, 'home')];
      writeLargeAgency(folder, 50, DATE);
      const servers = await openServers(readSettings({ PATH: process.env.PATH, CADRE_HOME: home, PORT: '0' }));
      try {
        await runAnalyze(folder, '2024-12-01', { CADRE_HOME: home });
        return await measure(servers, JSON.parse(await runAnalyze(folder, DATE, { CADRE_HOME: home })).runId, rounds);
      } finally {
        await servers.close();
      }
    }),
};
