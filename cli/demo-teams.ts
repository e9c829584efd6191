import { hireBuiltin } from '../api/orchestration/staffing.js';
import type { Settings } from '../settings.js';
import { setDial } from '../store/actions/autonomy.js';
import type { Change } from '../store/audit/change.js';
import { receiveIn } from '../store/board/handoffs.js';
import { createLink, listTeamLinks } from '../store/board/links.js';
import { changeBoard } from '../store/board/lock.js';
import { descentFrom, insertTask } from '../store/board/rows.js';
import { engage } from '../store/board/task-runs.js';
import { createSeat } from '../store/chart/seats.js';
import { createDivision, createOffering } from '../store/chart/units.js';
import { listEmployees } from '../store/employees.js';
import type { Task } from '../store/generated/client.js';
import { listRoutes } from '../store/models/routes.js';
import { loadChart } from '../store/people/chart.js';
import { createTeam } from '../store/people/teams.js';
import type { Scope } from '../store/scope.js';
import { type DemoTask, PRODUCT_BOARD, WAITING_REQUEST } from './demo-board.js';

const TEAMS = [
  { name: 'Product', role: 'product-owner', seats: ['Product lead', 'Engineer'] },
  { name: 'QA', role: 'qa', seats: ['Tester'] },
];

async function ensureUnit(
  scope: Scope,
  type: string,
  name: string,
  create: () => Promise<{ id: string }>,
): Promise<string> {
  const known = [...(await loadChart(scope)).values()].find((node) => node.type === type && node.name === name);
  return (known ?? (await create())).id;
}

/** Its employee is gated and has no grant, so its work waits in the inbox. */
async function ensureTeam(
  scope: Scope,
  settings: Settings,
  offeringId: string,
  { name, role, seats }: (typeof TEAMS)[number],
): Promise<string> {
  const teamId = await ensureUnit(scope, 'team', name, () => createTeam(scope, name, offeringId));
  const hired = (await listEmployees(scope)).find((employee) => employee.teamId === teamId);
  await setDial(scope, (hired ?? (await hireBuiltin(scope, settings, { role, place: { teamId } }))).id, 'gated', true);
  for (const seat of seats)
    if (!(await scope.db.seat.count({ where: { teamId, role: seat } })))
      await createSeat(scope, { teamId, role: seat });
  return teamId;
}

async function seatId({ db }: Change, teamId: string, role: string): Promise<string> {
  return (await db.seat.findFirstOrThrow({ where: { teamId, role } })).id;
}

async function addTasks(change: Change, teamId: string, tasks: DemoTask[], parent?: Task): Promise<void> {
  for (const { seat, children = [], ...task } of tasks) {
    const assigneeSeatId = seat && (await seatId(change, teamId, seat));
    const family = parent && { ...descentFrom(parent), parentId: parent.id };
    const added = await insertTask(change, { ...task, ...family, teamId, assigneeSeatId });
    await engage(change, added, 'assigned', null);
    await addTasks(change, teamId, children, added);
  }
}

/** Each step finds what an interrupted start has made. The board comes last and at once, and marks the whole as done. */
export async function addDemoTeams(scope: Scope, settings: Settings): Promise<void> {
  const { db, organizationId } = scope;
  if (await db.task.count({ where: { organizationId }, take: 1 })) return;
  const divisionId = await ensureUnit(scope, 'division', 'Engineering', () => createDivision(scope, 'Engineering'));
  const offering = { divisionId, kind: 'product', name: 'Client portal' } as const;
  const offeringId = await ensureUnit(scope, 'offering', offering.name, () => createOffering(scope, offering));
  const teamIds: string[] = [];
  for (const team of TEAMS) teamIds.push(await ensureTeam(scope, settings, offeringId, team));
  const [fromTeamId, toTeamId] = teamIds as [string, string];
  const link = { fromTeamId, toTeamId, carries: 'story', creates: 'test', intake: 'auto' } as const;
  if ((await listTeamLinks(scope, link)).length === 0) await createLink(scope, link);

  const waiting = (await listRoutes(scope, settings)).length === 0 ? [WAITING_REQUEST] : [];
  await changeBoard(scope, async (change) => {
    await addTasks(change, fromTeamId, [...PRODUCT_BOARD, ...waiting]);
    for (const { id } of await change.db.handoff.findMany({ where: { organizationId } }))
      await receiveIn(change, id, await seatId(change, toTeamId, 'Tester'));
  });
}
