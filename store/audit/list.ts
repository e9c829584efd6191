import { z } from 'zod';
import type { AuditEvent, Prisma } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { openPersonal, type PersonalDetails } from './personal.js';

export interface AuditFilter {
  /** Unset for every entry, those about no team included. */
  teamIds?: string[];
  actorId?: string;
  action?: string;
  targetType?: string;
  from?: Date;
  /** Not included. */
  until?: Date;
}

export interface ShownEntry {
  sequence: number;
  at: Date;
  actor: { type: string; id: string; name: string };
  action: string;
  target: { type: string; id: string; name: string | null };
  teamId: string | null;
  /** Whom it is about. Null where that is nobody, or they have been erased. */
  person: PersonalDetails | null;
  before: unknown;
  after: unknown;
}

const FIXED_ACTORS: [string, string][] = [
  ['command', 'Command line'],
  ['system', 'Cadre'],
];

/** Times never go back along the chain, so a span of time is a span of sequence numbers, which every index ends in. */
async function firstSince({ db, organizationId }: Scope, at: Date): Promise<number | undefined> {
  const orderBy = [{ at: 'asc' }, { sequence: 'asc' }] satisfies Prisma.AuditEventOrderByWithRelationInput[];
  const where = { organizationId, at: { gte: at } };
  return (await db.auditEvent.findFirst({ where, orderBy, select: { sequence: true } }))?.sequence;
}

/** Newest first, from the entry below the sequence number `below`. */
export async function listEntries(
  scope: Scope,
  { teamIds, actorId, action, targetType, from, until }: AuditFilter,
  below: number | undefined,
  take: number,
): Promise<ShownEntry[]> {
  const { db, organizationId } = scope;
  const first = from && (await firstSince(scope, from));
  if (from && !first) return [];
  const beyond = until && (await firstSince(scope, until));
  const sequence = { gte: first, lt: below && beyond ? Math.min(below, beyond) : (below ?? beyond) };
  const where = { organizationId, teamId: teamIds && { in: teamIds }, actorId, action, targetType, sequence };
  return show(scope, await db.auditEvent.findMany({ where, orderBy: { sequence: 'desc' }, take }));
}

async function show({ db, keyring, organizationId }: Scope, events: AuditEvent[]): Promise<ShownEntry[]> {
  const among = (ids: (string | null)[]): { id: { in: string[] } } => ({
    id: { in: [...new Set(ids)].filter((id): id is string => z.guid().safeParse(id).success) },
  });
  const actors = among(events.map(({ actorId }) => actorId));
  const select = { id: true, name: true };
  const [users, employees, keys] = await Promise.all([
    db.user.findMany({ where: actors, select }),
    db.employee.findMany({ where: { ...actors, organizationId }, select }),
    db.personKey.findMany({ where: among(events.map(({ personKeyId }) => personKeyId)) }),
  ]);
  const names = new Map([...FIXED_ACTORS, ...[...users, ...employees].map(({ id, name }) => [id, name] as const)]);

  return events.map((event) => {
    const { sequence, at, actorId, action, teamId, personal } = event;
    const { name, before = null, after = null } = JSON.parse(event.details);
    const key = keys.find(({ id }) => id === event.personKeyId);
    const person = key && personal ? openPersonal(keyring, key, personal) : null;
    const known = name ?? person?.name ?? person?.email;
    return {
      sequence,
      at,
      actor: { type: event.actorType, id: actorId, name: names.get(actorId) ?? 'Removed' },
      action,
      target: {
        type: event.targetType,
        id: event.targetId,
        name: known ?? (personal || event.targetType === 'person' ? 'Erased person' : null),
      },
      teamId,
      person,
      before,
      after,
    };
  });
}
