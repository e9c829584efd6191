import { v7 as uuid } from 'uuid';
import { type Breach, snoozeOf } from '../../domain/actions/breaches.js';
import type { Dial } from '../../domain/actions/gate.js';
import type { IsoDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { Flag } from '../../domain/results.js';
import { type Change, inChange } from '../audit/change.js';
import { inBatches } from '../batches.js';
import type { ActionStatus, Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { refreshFlagMessages } from '../slack/cards.js';
import { peopleWho } from './approvers.js';

const WITH_NAMES = {
  subject: { include: { aliasOf: true } },
  employee: { include: { seat: true } },
  revision: { select: { runId: true, number: true, contextHash: true } },
} satisfies Prisma.BreachInclude;
type Row = Prisma.BreachGetPayload<{ include: typeof WITH_NAMES }>;

export type StoredBreach = Breach &
  Pick<Row, 'message' | 'nextStep' | 'assigneeId' | 'employeeId'> & {
    teamId: string;
    runId: string;
    revision: number;
    contextHash: string;
  };

function named({ subject, employee, revision, ...row }: Row): StoredBreach {
  const name = subject?.aliasOf?.name ?? subject?.name ?? null;
  return {
    ...row,
    subject: name,
    subjectKind: subject?.kind ?? null,
    teamId: employee.seat.teamId,
    runId: revision.runId,
    revision: revision.number,
    contextHash: revision.contextHash,
  };
}

export async function listBreaches(
  { db, organizationId }: Reader,
  where: Prisma.BreachWhereInput,
): Promise<StoredBreach[]> {
  const rows = await db.breach.findMany({
    where: { ...where, organizationId, closedOn: null },
    include: WITH_NAMES,
    orderBy: { id: 'asc' },
  });
  return rows.map(named);
}

export interface Sighting {
  flag: Flag;
  title: string;
  subjectId: string | null;
  employeeId: string;
  revisionId: string;
  date: IsoDate;
  /** Its KPI today. */
  reading: { value: number | null; status: string | null };
  /** The breach that stands for it already. */
  known: Breach | undefined;
  worse: boolean;
}

/** Opens a breach for each new flag, and brings the standing ones up to today's. In the order of `sightings`. */
export async function recordSightings({ db, organizationId }: Change, sightings: Sighting[]): Promise<Breach[]> {
  const ids: string[] = [];
  const opened: Prisma.BreachCreateManyInput[] = [];
  for (const { flag, title, subjectId, employeeId, revisionId, date, reading, known, worse } of sightings) {
    const { rule, kpi, priority, message, nextStep } = flag;
    const latest = { kpi, title, priority, message, nextStep, revisionId, subjectId };
    const worsened = worse && { ...reading, worsenings: { increment: 1 }, snoozedUntilWorse: false };
    const id = known?.id ?? uuid();
    ids.push(id);
    if (known) await db.breach.updateMany({ where: { id }, data: { ...latest, ...worsened } });
    else opened.push({ ...latest, ...reading, id, organizationId, employeeId, rule, openedOn: date });
  }
  await inBatches(opened, (data) => db.breach.createMany({ data }));
  const rows = new Map((await db.breach.findMany({ where: { id: { in: ids } } })).map((row) => [row.id, row]));
  return sightings.map(({ flag: { subject, subjectKind } }, index) => ({
    ...(rows.get(ids[index] as string) as Row),
    subject,
    subjectKind,
  }));
}

export async function closeBreach(change: Change, { id }: Breach, date: IsoDate): Promise<void> {
  await refreshFlagMessages(change, await change.db.breach.update({ where: { id }, data: { closedOn: date } }));
}

export interface BreachEdit {
  assigneeId?: string | null | undefined;
  /** Until a date, or `worse`; null wakes it. */
  snooze?: IsoDate | 'worse' | null | undefined;
  /** Refuses a flag that is snoozed on this day, for a person who saw it awake. */
  ifAwakeOn?: IsoDate;
}

export function editBreach(scope: Scope, id: string, edit: BreachEdit): Promise<StoredBreach> {
  const { assigneeId, snooze, ifAwakeOn } = edit;
  return inChange(scope, async (change) => {
    const { db, audit } = change;
    await db.$queryRaw`SELECT 1 FROM "Breach" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
    const [breach] = await listBreaches(change, { id });
    if (!breach) throw new Fault('conflict', 'That flag has cleared.');
    if (ifAwakeOn && snoozeOf(breach, ifAwakeOn)) throw new Fault('conflict', 'That flag is snoozed already.');
    if (
      assigneeId &&
      !(await peopleWho(change, 'outputs.view', breach.teamId)).some((person) => person.id === assigneeId)
    )
      throw new Fault('invalid', "That person cannot see this team's work, so the flag cannot be theirs.");

    const { revisionId, subjectId } = await db.breach.findUniqueOrThrow({ where: { id } });
    const seen = await db.metric.findFirst({ where: { revisionId, subjectId, key: breach.kpi } });
    const data = {
      assigneeId,
      ...(snooze !== undefined && {
        snoozedUntil: snooze === 'worse' ? null : snooze,
        snoozedUntilWorse: snooze === 'worse',
        snoozedById: scope.actor.type === 'user' ? scope.actor.userId : null,
      }),
      // "Worse" is measured from what the person saw.
      ...(snooze === 'worse' && seen && { value: seen.value?.toNumber(), status: seen.status }),
    };
    const edited = named(await db.breach.update({ where: { id }, data, include: WITH_NAMES }));
    const state = (each: StoredBreach): object => ({
      assigneeId: each.assigneeId,
      snoozed: each.snoozedUntilWorse ? 'until it worsens' : each.snoozedUntil,
    });
    audit({
      action: 'flag.updated',
      target: { type: 'flag', id, name: breach.title },
      teamId: breach.teamId,
      before: state(breach),
      after: state(edited),
    });
    if (snooze !== undefined) await refreshFlagMessages(change, edited);
    return edited;
  });
}

/** A flag that was only recorded was told to nobody, so it counts while the employee is still in shadow alone. */
export async function wasTold({ db, organizationId }: Reader, { id }: Breach, dial: Dial): Promise<boolean> {
  const told: ActionStatus[] = dial === 'shadow' ? ['granted', 'approved', 'recorded'] : ['granted', 'approved'];
  const where = { organizationId, type: 'flag', key: { startsWith: id } };
  // One that reached some people before it was held again was told too.
  const OR: Prisma.ActionWhereInput[] = [
    { status: { in: told } },
    { deliveries: { some: { status: 'sent', channel: { not: 'dashboard' } } } },
  ];
  if ((await db.action.count({ where: { ...where, OR } })) > 0) return true;
  // So was one that reached a webhook alone, whose receiver would otherwise keep it open for ever.
  const event = { path: ['data', 'flagId'], equals: id };
  const arrived: Prisma.DeliveryWhereInput = { status: { in: ['sending', 'sent', 'unknown'] }, event };
  return (await db.delivery.count({ where: { webhook: { organizationId }, ...arrived } })) > 0;
}

export async function teamOfBreach(
  { db, organizationId }: Reader,
  id: string,
): Promise<{ teamId: string } | undefined> {
  return (await db.breach.findUnique({ where: { id, organizationId }, include: WITH_NAMES }))?.employee.seat;
}
