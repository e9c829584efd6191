import type { AssistantAccess } from '../../domain/assistants.js';
import { inChange } from '../audit/change.js';
import { openCredential, sealCredential } from '../credentials.js';
import { getOrganization, lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

type Placeholders = [placeholder: string, original: string][];

export function setAssistantAccess(scope: Scope, assistants: AssistantAccess): Promise<void> {
  return inChange(scope, async (change) => {
    const { db, organizationId: id, audit } = change;
    await lockOrganization(db, id);
    const { name, assistants: before } = await getOrganization(change);
    if (before === assistants) return;
    await db.organization.update({ where: { id }, data: { assistants } });
    const target = { type: 'organization', id, name };
    audit({ action: 'assistants.updated', target, before: { access: before }, after: { access: assistants } });
  });
}

function placeOf({ organizationId }: Reader, tokenId: string): { organizationId: string; name: string } {
  return { organizationId, name: `assistant/${tokenId}` };
}

/** Those that a token has been given. They are a credential, so they are sealed and take part in key rotation. */
export async function loadPlaceholders(
  { db, keyring, organizationId }: Reader & Pick<Scope, 'keyring'>,
  tokenId: string,
): Promise<Placeholders> {
  const row = await db.credential.findFirst({ where: placeOf({ db, organizationId }, tokenId) });
  return row ? (openCredential(keyring, row) as Placeholders) : [];
}

/** False if another call has added some since `loaded` were read, since one placeholder would then mean two things. */
export async function savePlaceholders(
  scope: Scope,
  tokenId: string,
  loaded: Placeholders,
  all: Placeholders,
): Promise<boolean> {
  if (all.length === loaded.length) return true;
  return scope.db.$transaction(async (db) => {
    const token = await db.$queryRaw<unknown[]>`SELECT 1 FROM "ApiToken" WHERE id = ${tokenId}::uuid FOR NO KEY UPDATE`;
    if (token.length === 0) return true; // It was revoked meanwhile, and nothing of it may stay.
    if ((await loadPlaceholders({ ...scope, db }, tokenId)).length !== loaded.length) return false;
    const place = placeOf(scope, tokenId);
    const data = { ...sealCredential(scope.keyring, place, all), savedAt: new Date() };
    await db.credential.upsert({ where: { organizationId_name: place }, create: { ...place, ...data }, update: data });
    return true;
  });
}

export async function forgetPlaceholders(reader: Reader, tokenId: string): Promise<void> {
  await reader.db.credential.deleteMany({ where: placeOf(reader, tokenId) });
}
