import { isDeepStrictEqual } from 'node:util';
import { change } from './audit/change.js';
import type { Connection, Prisma } from './generated/client.js';
import { lockOrganization } from './organizations.js';
import type { Reader, Scope } from './scope.js';

/** The connection that exported files arrive through, from a folder or by upload. */
export const EXPORTS_CONNECTION = 'exports';

export interface SourceSetup {
  name: string;
  type: string;
  config: Prisma.InputJsonObject;
}

export function listConnections({ db, organizationId }: Reader): Promise<Connection[]> {
  return db.connection.findMany({ where: { organizationId }, orderBy: { name: 'asc' } });
}

export function findConnection({ db, organizationId }: Reader, name: string): Promise<Connection | null> {
  return db.connection.findUnique({ where: { organizationId_name: { organizationId, name } } });
}

/** `edit` sees the connection under a lock, so two uploads at once both take effect. */
export function saveConnection(
  scope: Scope,
  name: string,
  edit: (current: Connection | null) => Omit<SourceSetup, 'name'>,
): Promise<Connection> {
  const { organizationId } = scope;
  const where = { organizationId_name: { organizationId, name } };
  return change(scope, async (tx, audit) => {
    await lockOrganization(tx, organizationId);
    const current = await tx.connection.findUnique({ where });
    const before = current && { type: current.type, config: current.config };
    const after = edit(current);
    if (current && isDeepStrictEqual(before, after)) return current;

    const saved = await tx.connection.upsert({ where, create: { organizationId, name, ...after }, update: after });
    audit({
      action: current ? 'connection.updated' : 'connection.created',
      target: { type: 'connection', id: saved.id, name },
      before,
      after,
    });
    return saved;
  });
}
