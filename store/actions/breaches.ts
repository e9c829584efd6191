import { v7 as uuid } from 'uuid';
import { type Breach, snoozeOf } from '../../domain/actions/breaches.js';
import type { IsoDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { Flag } from '../../domain/results.js';
import { type Change, inChange } from '../audit/change.js';
import { inBatches } from '../batches.js';
import type { Prisma } from '../generated/client.js';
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
  const standing: object[] = [];
  for (const { flag, title, subjectId, employeeId, revisionId, date, reading, known, worse } of sightings) {
    const { rule, kpi, priority, message, nextStep } = flag;
    const latest = { kpi, title, priority, message, nextStep, revisionId, subjectId };
    const id = known?.id ?? uuid();
    ids.push(id);
    if (known) standing.push({ ...latest, ...reading, id, worse });
    else opened.push({ ...latest, ...reading, id, organizationId, employeeId, rule, openedOn: date });
  }
  if (standing.length > 0)
    await db.$executeRaw`
      UPDATE "Breach" breach SET kpi = seen.kpi, title = seen.title, priority = seen.priority, message = seen.message,
        "nextStep" = seen."nextStep", "revisionId" = seen."revisionId", "subjectId" = seen."subjectId",
        value = CASE WHEN worse THEN seen.value ELSE breach.value END,
        status = CASE WHEN worse THEN seen.status ELSE breach.status END,
        worsenings = worsenings + worse::int, "snoozedUntilWorse" = "snoozedUntilWorse" AND NOT worse
      FROM json_to_recordset(${JSON.stringify(standing)}::json) AS seen(
        id uuid, kpi text, title text, priority "Priority", message text, "nextStep" text, "revisionId" uuid,
        "subjectId" uuid, value float8, status text, worse boolean
      ) WHERE breach.id = seen.id`;
  await inBatches(opened, (data) => db.breach.createMany({ data }));
  const rows = new Map((await db.breach.findMany({ where: { id: { in: ids } } })).map((row) => [row.id, row]));
  return sightings.map(({ flag: { subject, subjectKind } }, index) => ({
    ...(rows.get(ids[index] as string) as Row),
    subject,
    subjectKind,
  }));
}

export async function closeBreaches(change: Change, breaches: Breach[], closedOn: IsoDate): Promise<void> {
  if (breaches.length === 0) return;
  const ids = breaches.map(({ id }) => id);
  await change.db.$executeRaw`UPDATE "Breach" SET "closedOn" = ${closedOn} WHERE id = ANY(${ids}::uuid[])`;
  await refreshFlagMessages(change, ids);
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
    if (snooze !== undefined) await refreshFlagMessages(change, [id]);
    return edited;
  });
}

export async function teamOfBreach(
  { db, organizationId }: Reader,
  id: string,
): Promise<{ teamId: string } | undefined> {
  return (await db.breach.findUnique({ where: { id, organizationId }, include: WITH_NAMES }))?.employee.seat;
}
