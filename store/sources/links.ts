import { v7 } from 'uuid';
import type { EmployeeConfig } from '../../domain/employee/config.js';
import { Fault } from '../../domain/errors.js';
import type { Source, SourceOutcome } from '../../domain/sources.js';
import { raiseAlert, resolveAlerts } from '../actions/alerts.js';
import { type Change, inChange } from '../audit/change.js';
import type { Connection, Prisma, SourceLink } from '../generated/client.js';
import { lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';
import { dropSecret, storeSecret } from './secrets.js';

export type Link = SourceLink & { connection: Connection };

export function listLinks({ db, organizationId }: Reader, name?: string): Promise<Link[]> {
  return db.sourceLink.findMany({
    where: { organizationId, connection: { name } },
    include: { connection: true },
    orderBy: { connection: { name: 'asc' } },
  });
}

export async function getLink(reader: Reader, name: string): Promise<Link> {
  const [link] = await listLinks(reader, name);
  if (!link) throw new Fault('not_found', `No live source is connected as "${name}".`);
  return link;
}

/** An employee's connected sources, with its scope for each, in the order in which they supply a kind: live ones first. */
export async function employeeSources({ db, organizationId }: Reader, { employee }: EmployeeConfig): Promise<Source[]> {
  const connections = await db.connection.findMany({ where: { organizationId }, include: { link: true } });
  return employee.sources
    .flatMap(({ connection, scope }) =>
      connections.filter(({ name }) => name === connection).map((row) => ({ row, scope })),
    )
    .sort((a, b) => Number(!a.row.link) - Number(!b.row.link))
    .map(({ row: { name, type, config }, scope }) => ({ name, type, config, scope }));
}

async function unlink(change: Change, { id }: SourceLink): Promise<void> {
  // The credential first, as a renewal locks it first.
  await dropSecret(change, id);
  await change.db.sourceLink.delete({ where: { id } });
  await resolveAlerts(change, { kind: 'source_dead', key: id });
}

/** Sets the configuration and the secret together, always, so that no secret meets an address that was chosen later. */
export function connectSource(scope: Scope, source: Source, secret: unknown, message = 'Connected'): Promise<void> {
  const { name, type } = source;
  const config = source.config as Prisma.InputJsonObject;
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockOrganization(db, organizationId);
    const where = { organizationId_name: { organizationId, name } };
    const was = await db.connection.findUnique({ where, include: { link: true } });
    if (was && was.type !== type) throw new Fault('conflict', `Another kind of source is connected as "${name}".`);
    if (was?.link) await unlink(change, was.link);

    const saved = await db.connection.upsert({
      where,
      create: { organizationId, name, type, config },
      update: { config },
    });
    const id = v7();
    await db.sourceLink.create({ data: { id, organizationId, connectionId: saved.id, status: 'ok', message } });
    await storeSecret(change, scope.keyring, id, { config, secret });
    audit({
      action: was ? 'connection.reconnected' : 'connection.created',
      target: { type: 'connection', id: saved.id, name },
      before: was && { type, config: was.config },
      after: { type, config },
    });
  });
}

/** Earlier runs keep what they read from it. */
export function disconnectSource(scope: Scope, name: string): Promise<void> {
  return inChange(scope, async (change) => {
    await lockOrganization(change.db, scope.organizationId);
    const link = await getLink(change, name);
    const { id, type, config } = link.connection;
    const tracker = await change.db.tracker.findFirst({ where: { connectionId: id }, include: { team: true } });
    if (tracker)
      throw new Fault('conflict', `It is the tracker of ${tracker.team.name}. Change that first, on the team's page.`);
    await unlink(change, link);
    await change.db.connection.delete({ where: { id } });
    change.audit({ action: 'connection.removed', target: { type: 'connection', id, name }, before: { type, config } });
  });
}

/** The first to find a credential dead raises its one alert. A link that has been replaced meanwhile is left alone. */
export function recordOutcome(scope: Scope, id: string, { status, message, synced }: SourceOutcome): Promise<void> {
  return inChange(scope, async (change) => {
    const now = new Date();
    const [link] = await change.db.sourceLink.updateManyAndReturn({
      where: { id, organizationId: scope.organizationId, status: { not: 'dead' } },
      data: { status, message, checkedAt: now, syncedAt: synced ? now : undefined },
      include: { connection: true },
    });
    if (link?.status !== 'dead') return;
    await raiseAlert(change, {
      kind: 'source_dead',
      key: id,
      title: `Reconnect the source "${link.connection.name}"`,
      message: `${message} Until then it is not read, and the figures that need it are missing.`,
      tell: 'operations',
    });
  });
}

/** The live connections whose last read or test failed. */
export function listFailingSources({ db, organizationId }: Reader): Promise<Pick<Source, 'name' | 'type'>[]> {
  return db.connection.findMany({ where: { organizationId, link: { status: { not: 'ok' } } } });
}
