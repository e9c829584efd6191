import { Fault } from '../../domain/errors.js';
import type { ModelOptions } from '../../domain/models/connection.js';
import { type Provider, providerAt } from '../../domain/models/providers.js';
import type { Retention } from '../../domain/models/retention.js';
import { listed } from '../../domain/report/words.js';
import { resolveAlerts } from '../actions/alerts.js';
import { type AuditEntry, type Change, inChange } from '../audit/change.js';
import type { ModelConnection } from '../generated/client.js';
import { lockOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';
import { saveSecret } from '../secrets.js';
import { type BoundKey, keyPlace } from './routes.js';

const MOST_CONNECTIONS = 50;
const UNSIGNED = { signedAt: null, signedById: null, retention: null, retentionDays: null };

export interface ModelSetup {
  name: string;
  provider: Provider;
  url: string;
  model: string;
  options: ModelOptions;
  /** It never changes. */
  embeds?: boolean | undefined;
  /** Null forgets the stored key. */
  key?: string | null | undefined;
}

export interface Signature {
  retention: Retention;
  retentionDays?: number | null | undefined;
}

const about = ({ id, name }: ModelConnection): Pick<AuditEntry, 'target'> => ({ target: { type: 'model', id, name } });
const shown = ({ name, provider, url, model, options, embeds }: ModelConnection) => ({
  ...{ name, provider, url, model, options },
  ...(embeds && { embeds }),
});

function withConnection(scope: Scope, id: string, work: (change: Change, row: ModelConnection) => Promise<void>) {
  return inChange(scope, async (change) => {
    await lockOrganization(change.db, scope.organizationId);
    const row = await change.db.modelConnection.findUnique({ where: { id, organizationId: scope.organizationId } });
    if (!row) throw new Fault('not_found', 'There is no such model connection.');
    await work(change, row);
    // What a provider refused was the connection as it stood.
    await resolveAlerts(change, { kind: 'model_refused', key: { startsWith: id } });
  });
}

async function refuseTakenName({ db, organizationId }: Change, name: string): Promise<void> {
  if (await db.modelConnection.count({ where: { organizationId, name } }))
    throw new Fault('conflict', 'Another connection has that name.');
}

async function storeKey(scope: Scope, { db }: Change, { id, url }: ModelConnection, key?: string | null) {
  const place = keyPlace(scope, id);
  await db.credential.deleteMany({ where: place });
  if (key) await saveSecret(db, scope.keyring, place, { url, key } satisfies BoundKey);
}

async function sign({ actor }: Scope, { db, audit }: Change, row: ModelConnection, signature: Signature | null) {
  const signedById = actor.type === 'user' ? actor.userId : null;
  const signed = signature && { ...UNSIGNED, ...signature, signedAt: new Date(), signedById };
  if (!signed && !row.signedAt) return;
  await db.modelConnection.update({ where: { id: row.id }, data: signed ?? UNSIGNED });
  const after = signature && { provider: row.provider, url: row.url, ...signature };
  audit({ action: signed ? 'model.signed' : 'model.unsigned', ...about(row), after });
}

export function addConnection(scope: Scope, { key, ...setup }: ModelSetup, signature?: Signature): Promise<string> {
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockOrganization(db, organizationId);
    await refuseTakenName(change, setup.name);
    if ((await db.modelConnection.count({ where: { organizationId } })) >= MOST_CONNECTIONS)
      throw new Fault('conflict', `An organization may have ${MOST_CONNECTIONS} model connections. Remove one first.`);
    const provider = providerAt(setup.url, setup.provider);
    const row = await db.modelConnection.create({ data: { ...setup, provider, organizationId } });
    await storeKey(scope, change, row, key);
    audit({ action: 'model.connected', ...about(row), after: shown(row) });
    await sign(scope, change, row, signature ?? null);
    return row.id;
  });
}

/** A signature and a key were given for one provider at one address, so neither survives a move. */
export function updateConnection(scope: Scope, id: string, { key, ...edits }: Partial<ModelSetup>): Promise<void> {
  return withConnection(scope, id, async (change, was) => {
    if (edits.name !== undefined && edits.name !== was.name) await refuseTakenName(change, edits.name);
    const provider = providerAt(edits.url ?? was.url, edits.provider ?? (was.provider as Provider));
    const row = await change.db.modelConnection.update({ where: { id }, data: { ...edits, provider } });
    const moved = row.url !== was.url || row.provider !== was.provider;
    const newKey = moved || key !== undefined;
    if (newKey) await storeKey(scope, change, row, key);
    const after = { ...shown(row), ...(newKey && { key: key ? 'replaced' : 'removed' }) };
    change.audit({ action: 'model.updated', ...about(row), before: shown(was), after });
    if (moved) await sign(scope, change, row, null);
  });
}

/** Null takes the connection off the allowlist. */
export function signConnection(scope: Scope, id: string, signature: Signature | null): Promise<void> {
  return withConnection(scope, id, (change, row) => sign(scope, change, row, signature));
}

/** Refused while a seat has it, which would otherwise pass to another provider without anybody choosing so. */
export function removeConnection(scope: Scope, id: string): Promise<void> {
  return withConnection(scope, id, async (change, row) => {
    const users = await change.db.employee.findMany({
      where: { leftAt: null, seat: { models: { some: { connectionId: id } } } },
    });
    if (users.length > 0)
      throw new Fault('conflict', `Give ${listed(users.map(({ name }) => name))} another model first.`);
    await storeKey(scope, change, row, null);
    await change.db.modelConnection.delete({ where: { id } });
    change.audit({ action: 'model.removed', ...about(row), before: shown(row) });
  });
}
