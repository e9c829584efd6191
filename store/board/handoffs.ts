import { checkHandoff, type Stop } from '../../domain/board/handoff-guards.js';
import { HOUR_MS } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { skillsFor } from '../../domain/skills/match.js';
import { raiseAlert, resolveAlerts } from '../actions/alerts.js';
import type { Change } from '../audit/change.js';
import { type Employee, listEmployees } from '../employees.js';
import type { HandoffStatus, Prisma } from '../generated/client.js';
import { personOf, type Scope } from '../scope.js';
import { configInForce } from '../skills/in-force.js';
import { changeBoard } from './lock.js';
import { descentFrom, insertTask } from './rows.js';
import { engage } from './task-runs.js';

type Handoff = Prisma.HandoffGetPayload<{ include: { link: true; source: true } }>;

function getHandoff({ db, organizationId }: Change, id: string): Promise<Handoff> {
  return db.handoff.findUniqueOrThrow({ where: { id, organizationId }, include: { link: true, source: true } });
}

async function move(
  { db, audit }: Change,
  { id, teamId, source, status: was }: Handoff,
  data: Prisma.HandoffUncheckedUpdateInput & { status: HandoffStatus },
): Promise<HandoffStatus> {
  await db.handoff.update({ where: { id }, data });
  const { status } = data;
  const target = { type: 'handoff', id, name: `#${source.number}` };
  audit({ action: `handoff.${status}`, target, teamId, before: { status: was }, after: { status } });
  return status;
}

/** One inbox item for a storm, however many handoffs it stops: for a link that is flooded, or one line of work. */
async function alertStorm(
  change: Change,
  { id, linkId, teamId, source }: Handoff,
  { guard, reason }: Stop,
): Promise<void> {
  const storm = guard === 'rate' ? `link/${linkId}/` : `task/${source.rootId ?? source.id}/`;
  const about = { kind: 'handoffs_stopped', organizationId: change.organizationId } as const;
  if (await change.db.alert.count({ where: { ...about, resolvedAt: null, key: { startsWith: storm } } })) return;
  await raiseAlert(change, {
    kind: about.kind,
    key: storm + id,
    teamId,
    title: 'Handoffs have been stopped',
    message: `${reason} Nothing is lost: accept or decline what waits in the board's intake.`,
    tell: 'inbox',
  });
}

async function endStorm(change: Change, teamId: string): Promise<void> {
  const { db, organizationId } = change;
  if (!(await db.handoff.count({ where: { organizationId, teamId, status: 'stopped' } })))
    await resolveAlerts(change, { kind: 'handoffs_stopped', teamId });
}

/** Puts a new handoff past the guards and the link's intake. Gives where it stands. */
export function admitHandoff(scope: Scope, id: string): Promise<HandoffStatus> {
  return changeBoard(scope, async (change) => {
    const handoff = await getHandoff(change, id);
    const { status, link, source, createdAt } = handoff;
    if (status !== 'emitted') return status;
    if (!link) return move(change, handoff, { status: 'triage' });

    // Counted by when they were emitted, so the same ones are stopped in whatever order workers take them.
    const earlier = { linkId: link.id, id: { lt: id }, createdAt: { gt: new Date(createdAt.getTime() - HOUR_MS) } };
    const lastHour = await change.db.handoff.count({ where: earlier });
    const stop = checkHandoff({ linkId: link.id, trail: source.trail, lastHour, perHour: link.perHour });
    if (!stop) return move(change, handoff, { status: link.intake === 'auto' ? 'accepted' : 'triage' });
    await alertStorm(change, handoff, stop);
    return move(change, handoff, { status: 'stopped', reason: stop.reason });
  });
}

async function receivingSeat(change: Change, { link, teamId, creates }: Handoff): Promise<string | null> {
  if (link?.assigneeSeatId) return link.assigneeSeatId;
  const able: Employee[] = [];
  for (const employee of await listEmployees(change, { leftAt: null, seat: { teamId } }))
    if (skillsFor(await configInForce(change, employee), creates).length > 0) able.push(employee);
  return (able.find(({ pausedAt }) => !pausedAt) ?? able[0])?.seatId ?? null;
}

/** Makes the receiving task, in the transaction that records it as made. */
export async function receiveIn(change: Change, id: string, seatId?: string): Promise<void> {
  const handoff = await getHandoff(change, id);
  const { source, teamId, linkId, creates: type, reason, senderId, decidedById } = handoff;
  const assigneeSeatId = seatId ?? (await receivingSeat(change, handoff));
  // A person who lets stopped work through starts its count again.
  const trail = [...(reason ? [] : source.trail), ...(linkId ? [linkId] : [])];
  const task = await insertTask(change, {
    ...{ ...descentFrom(source), trail, teamId, type, assigneeSeatId },
    ...{ title: handoff.title, body: handoff.body, status: assigneeSeatId ? 'assigned' : 'backlog' },
  });
  await move(change, handoff, { status: 'received', taskId: task.id, reason: null });
  await engage(change, task, 'handoff', decidedById ?? senderId);
}

export function receiveHandoff(scope: Scope, id: string): Promise<void> {
  return changeBoard(scope, async (change) => {
    if ((await getHandoff(change, id)).status === 'accepted') await receiveIn(change, id);
  });
}

export function decideHandoff(scope: Scope, id: string, decision: 'accept' | 'decline', note?: string): Promise<void> {
  return changeBoard(scope, async (change) => {
    const handoff = await getHandoff(change, id);
    const { status, teamId } = handoff;
    if (status !== 'triage' && status !== 'stopped') {
      const message = status === 'emitted' ? 'It does not wait for a person.' : `It is already ${status}.`;
      throw new Fault('conflict', message, { details: { outcome: status } });
    }
    const outcome =
      decision === 'accept'
        ? ({ status: 'accepted' } as const)
        : ({ status: 'declined', reason: note || null } as const);
    await move(change, handoff, { ...outcome, decidedById: personOf(scope) });
    await endStorm(change, teamId);
  });
}

/** Declines those of a deleted task's handoffs that have not been received. */
export async function recallHandoffs(change: Change, sourceId: string, reason: string): Promise<void> {
  const recalled = await change.db.handoff.updateManyAndReturn({
    where: { sourceId, status: { not: 'received' } },
    data: { status: 'declined', reason, body: '' },
  });
  for (const { teamId } of recalled) await endStorm(change, teamId);
}
