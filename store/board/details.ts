import type { Prisma } from '../generated/client.js';
import { NAMED, type Reader } from '../scope.js';
import { type CardRow, TASK_REF } from './cards.js';

// What the pages show around a task.

export interface Origin {
  id: string;
  parentNumber: number | null;
  sourceTaskId: string | null;
  sourceNumber: number;
  sourceTeamId: string;
  sourceTeam: string;
  handoffId: string | null;
  employeeId: string | null;
  employee: string;
}

/** Of the cards that have a parent, or that came from another task. */
export function listOrigins({ db }: Reader, cards: CardRow[]): Promise<Origin[]> {
  return db.$queryRaw`
    SELECT task.id, parent.number AS "parentNumber", source.id AS "sourceTaskId", source.number AS "sourceNumber",
      team.id AS "sourceTeamId", team.name AS "sourceTeam", handoff.id AS "handoffId",
      employee.id AS "employeeId", employee.name AS employee
    FROM "Task" task LEFT JOIN "Task" parent ON parent.id = task."parentId"
      LEFT JOIN "Handoff" handoff ON handoff."taskId" = task.id
      LEFT JOIN "Action" action ON action.id = task."actionId"
      LEFT JOIN "Employee" employee ON employee.id = action."employeeId"
      LEFT JOIN "Task" source ON source.id = coalesce(handoff."sourceId", action."taskId")
      LEFT JOIN "Team" team ON team.id = source."teamId"
    WHERE task.id = ANY(${cards.map(({ id }) => id)}::uuid[]) AND coalesce(parent.id, source.id) IS NOT NULL`;
}

export interface OpenWork {
  taskId: string;
  runId: string;
  status: string;
  problems: string[] | null;
  employeeId: string;
  employee: string;
  paused: boolean;
  outages: number;
  actionId: string | null;
  actionStatus: string;
  note: string | null;
  delivery: string | null;
}

/** Of each task's unsettled runs, the one that is running, or else one whose draft is held, or else the newest. */
export function listOpenWork({ db }: Reader, cards: CardRow[]): Promise<OpenWork[]> {
  return db.$queryRaw`
    SELECT DISTINCT ON (cause."taskId") cause."taskId", run.id AS "runId", revision.status, revision.problems,
      employee.id AS "employeeId", employee.name AS employee, employee."pausedAt" IS NOT NULL AS paused, cause.outages,
      action.id AS "actionId", action.status AS "actionStatus", action.note, delivery.status AS delivery
    FROM "TaskRun" cause JOIN "Run" run ON run.id = cause."runId"
      JOIN "RunRevision" revision ON revision.id = run."revisionId"
      JOIN "Employee" employee ON employee.id = run."employeeId"
      LEFT JOIN "Action" action ON action."revisionId" = revision.id
      LEFT JOIN "Delivery" delivery ON delivery."actionId" = action.id
    WHERE cause."taskId" = ANY(${cards.map(({ id }) => id)}::uuid[]) AND NOT cause.settled
    ORDER BY cause."taskId", revision.status = 'running' DESC, delivery.status = 'held' DESC NULLS LAST, run.id DESC`;
}

export interface SeatRow {
  id: string;
  role: string;
  state: 'human' | 'open' | 'ai';
  closed: boolean;
  userId: string | null;
  name: string | null;
  employeeId: string | null;
  versionId: string | null;
}

/** With who sits in each. Closed seats are among them, since finished tasks still name those. */
export function listSeats({ db, organizationId }: Reader, teamIds: string[]): Promise<SeatRow[]> {
  return db.$queryRaw`
    SELECT seat.id, seat.role, seat.state, seat."closedAt" IS NOT NULL AS closed, seat."userId",
      coalesce(employee.name, person.name) AS name, employee.id AS "employeeId",
      (SELECT id FROM "EmployeeVersion" WHERE "employeeId" = employee.id ORDER BY number DESC LIMIT 1) AS "versionId"
    FROM "Seat" seat LEFT JOIN "User" person ON person.id = seat."userId"
      LEFT JOIN "Employee" employee ON employee."seatId" = seat.id AND employee."leftAt" IS NULL
    WHERE seat."organizationId" = ${organizationId}::uuid AND seat."teamId" = ANY(${teamIds}::uuid[]) ORDER BY seat.id`;
}

const FAMILY = {
  parent: { select: TASK_REF },
  children: { where: { deletedAt: null }, select: TASK_REF, orderBy: { number: 'asc' }, take: 200 },
  handoffs: { include: { team: NAMED }, orderBy: { id: 'asc' } },
  links: { orderBy: [{ kind: 'asc' }, { url: 'asc' }] },
} satisfies Prisma.TaskInclude;

export function getFamily(
  { db, organizationId }: Reader,
  id: string,
): Promise<Prisma.TaskGetPayload<{ include: typeof FAMILY }>> {
  return db.task.findUniqueOrThrow({ where: { id, organizationId }, include: FAMILY });
}

const AUTHOR = { action: { select: { employee: NAMED } } } as const;
export type StoredComment = Prisma.CommentGetPayload<{ include: typeof AUTHOR }>;

/** The newest first. */
export function listComments(
  { db, organizationId }: Reader,
  where: Prisma.CommentWhereInput,
  take?: number,
): Promise<StoredComment[]> {
  return db.comment.findMany({ where: { ...where, organizationId }, include: AUTHOR, orderBy: { id: 'desc' }, take });
}

const ENDS = { team: NAMED, source: { select: { ...TASK_REF, team: NAMED } } } as const;
export type StoredHandoff = Prisma.HandoffGetPayload<{ include: typeof ENDS }>;

export const WAITING: Prisma.HandoffWhereInput = { status: { in: ['triage', 'stopped'] } };

/** The newest first. */
export function listHandoffs(
  { db, organizationId }: Reader,
  where: Prisma.HandoffWhereInput,
  take?: number,
): Promise<StoredHandoff[]> {
  return db.handoff.findMany({ where: { ...where, organizationId }, include: ENDS, orderBy: { id: 'desc' }, take });
}

export function countIntake({ db, organizationId }: Reader, teamId: string): Promise<number> {
  return db.handoff.count({ where: { ...WAITING, organizationId, teamId } });
}

const IN_FULL = { ...TASK_REF, body: true, team: NAMED } as const;

export function listTasks(
  { db, organizationId }: Reader,
  ids: string[],
): Promise<Prisma.TaskGetPayload<{ select: typeof IN_FULL }>[]> {
  return db.task.findMany({ where: { organizationId, id: { in: ids } }, select: IN_FULL });
}

export function taskOfRun(
  { db, organizationId }: Reader,
  runId: string,
): Promise<Prisma.TaskGetPayload<{ select: typeof TASK_REF }> | null> {
  return db.task.findFirst({ where: { organizationId, runs: { some: { runId } } }, select: TASK_REF });
}
