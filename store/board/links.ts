import type { TaskType } from '../../domain/board/tasks.js';
import { Fault } from '../../domain/errors.js';
import type { Change } from '../audit/change.js';
import { getUnit } from '../chart/units.js';
import type { Intake, Prisma } from '../generated/client.js';
import { NAMED, type Reader, type Scope } from '../scope.js';
import { changeBoard } from './lock.js';

const include = { from: NAMED, to: NAMED } as const;

export type Link = Prisma.TeamLinkGetPayload<{ include: typeof include }>;

export interface LinkSettings {
  carries: TaskType;
  creates: TaskType;
  intake: Intake;
  assigneeSeatId?: string | null | undefined;
  perHour?: number | undefined;
}

export interface NewLink extends LinkSettings {
  fromTeamId: string;
  toTeamId: string;
}

export function listTeamLinks(
  { db, organizationId }: Reader,
  where: Prisma.TeamLinkWhereInput,
  take?: number,
): Promise<Link[]> {
  return db.teamLink.findMany({ where: { ...where, organizationId }, include, orderBy: { id: 'asc' }, take });
}

async function getLink(reader: Reader, id: string): Promise<Link> {
  const [link] = await listTeamLinks(reader, { id });
  if (!link) throw new Fault('not_found', 'There is no such link.');
  return link;
}

/** An entry shows to one team's owner, and a link concerns two. */
function auditLink({ audit }: Change, what: string, link: Link, sides: { before?: Link; after?: Link }): void {
  const { id, from, to } = link;
  const [before, after] = [sides.before, sides.after].map(
    (side) =>
      side && {
        carries: side.carries,
        creates: side.creates,
        intake: side.intake,
        assigneeSeatId: side.assigneeSeatId,
        perHour: side.perHour,
      },
  );
  const ends = { [from.id]: `${from.name}, sending to ${to.name}`, [to.id]: `${to.name}, receiving from ${from.name}` };
  for (const [teamId, name] of Object.entries(ends))
    audit({ action: `team_link.${what}`, target: { type: 'team_link', id, name }, teamId, before, after });
}

async function check(
  change: Change,
  { fromTeamId, toTeamId, carries, assigneeSeatId }: NewLink,
  id?: string,
): Promise<void> {
  const { db } = change;
  const [from, to] = [await getUnit(change, 'team', fromTeamId), await getUnit(change, 'team', toTeamId)];
  if (from.id === to.id) throw new Fault('invalid', 'A team cannot hand work to itself. Choose another team.');
  if (assigneeSeatId && !(await db.seat.count({ where: { id: assigneeSeatId, teamId: toTeamId, closedAt: null } })))
    throw new Fault('invalid', `The assignee must be a seat of ${to.name}, which receives the work.`);
  if (await db.teamLink.count({ where: { fromTeamId, toTeamId, carries, id: { not: id } } }))
    throw new Fault(
      'conflict',
      `A link carries each ${carries} from ${from.name} to ${to.name} already. Change that one instead.`,
    );
}

/** Call with the boards locked. */
export async function addLink(change: Change, wanted: NewLink): Promise<Link> {
  await check(change, wanted);
  const link = await change.db.teamLink.create({
    data: { ...wanted, organizationId: change.organizationId },
    include,
  });
  auditLink(change, 'created', link, { after: link });
  return link;
}

export function createLink(scope: Scope, wanted: NewLink): Promise<Link> {
  return changeBoard(scope, (change) => addLink(change, wanted));
}

export function editLink(scope: Scope, id: string, edit: Partial<LinkSettings>): Promise<Link> {
  return changeBoard(scope, async (change) => {
    const before = await getLink(change, id);
    await check(change, { ...before, ...edit }, id);
    const after = await change.db.teamLink.update({ where: { id }, data: edit, include });
    auditLink(change, 'updated', after, { before, after });
    return after;
  });
}

/** Handoffs that have set out along a link outlive it. Call with the boards locked. */
export async function dropLinks(change: Change, where: Prisma.TeamLinkWhereInput): Promise<void> {
  for (const link of await listTeamLinks(change, where)) {
    await change.db.teamLink.delete({ where: { id: link.id } });
    auditLink(change, 'removed', link, { before: link });
  }
}

export function removeLink(scope: Scope, id: string): Promise<void> {
  return changeBoard(scope, (change) => dropLinks(change, { id }));
}
