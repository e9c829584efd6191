import { type ChannelSetup, outlineOf } from '../domain/channel-setup.js';
import type { Keyring } from '../domain/keyring.js';
import { type GitSecrets, outlineOfGit } from '../domain/skills/repository.js';
import { type Place, sealCredential } from './credentials.js';
import type { Credential } from './generated/client.js';
import type { Reader } from './scope.js';

// Secrets that any process can store and only a worker can open. Each is sealed together with its destination, which
// whoever opens it compares: the API can rewrite an address in the database, and must gain nothing by it.

const nothing = (): null => null;

/** By the start of a secret's name, what the API may know of it. */
const KINDS: Record<string, (secret: never) => unknown> = {
  'channel/': (setup: ChannelSetup) => outlineOf(setup),
  'consent/': nothing,
  'errand/': nothing,
  'git/': (secrets: GitSecrets) => outlineOfGit(secrets),
  'model/': nothing,
  'source/': nothing,
  'tools/': nothing,
  'tracker/': (secrets: GitSecrets) => outlineOfGit(secrets),
  'webhook/': nothing,
};

export const SECRET_PREFIXES: string[] = Object.keys(KINDS);

const placeText = ({ organizationId, name }: Place): string => `${organizationId}/${name}`;

export async function sealSecret(
  keyring: Keyring,
  place: Place,
  secret: unknown,
): Promise<Pick<Credential, 'keyVersion' | 'sealed' | 'forWorkers'>> {
  const readable = KINDS[place.name.replace(/\/.*/, '/')] ?? nothing;
  return {
    ...sealCredential(keyring, place, readable(secret as never)),
    forWorkers: await keyring.sealForWorkers(Buffer.from(JSON.stringify(secret)), placeText(place)),
  };
}

export async function unsealSecret(keyring: Keyring, row: Credential): Promise<unknown> {
  return JSON.parse((await keyring.openAsWorker(row.forWorkers ?? '', placeText(row))).toString());
}

export async function saveSecret(db: Reader['db'], keyring: Keyring, place: Place, secret: unknown): Promise<void> {
  const data = { ...(await sealSecret(keyring, place, secret)), savedAt: new Date() };
  await db.credential.upsert({ where: { organizationId_name: place }, create: { ...place, ...data }, update: data });
}

export async function findSecret<T>(db: Reader['db'], keyring: Keyring, place: Place): Promise<T | undefined> {
  const row = await db.credential.findUnique({ where: { organizationId_name: place } });
  return row ? ((await unsealSecret(keyring, row)) as T) : undefined;
}

/** Opens it and removes it. Of all who try, one gets it. */
export async function takeSecret<T>(db: Reader['db'], keyring: Keyring, place: Place): Promise<T | undefined> {
  const secret = await findSecret<T>(db, keyring, place);
  return (await db.credential.deleteMany({ where: place })).count > 0 ? secret : undefined;
}
