import type { Keyring } from '../../domain/keyring.js';
import type { Database } from '../database.js';
import type { AuditEvent } from '../generated/client.js';
import { EMPTY_CHAIN, link } from './chain.js';

const BATCH = 2000;

/** Every chain starts with it, so one that was emptied and has grown again is told from a new one. */
const FIRST_ACTION = 'organization.created';

export interface Verdict {
  /** How many entries are sound, counted from the first. */
  sound: number;
  /** What is wrong with the one after those. */
  problem?: string;
}

interface End {
  last: number | null;
  sequence: number | null;
  signature: string | null;
}

async function* entriesUpTo(db: Database, organizationId: string, last: number): AsyncGenerator<AuditEvent> {
  let batch: AuditEvent[] = [];
  do {
    const where = { organizationId, sequence: { gt: batch.at(-1)?.sequence, lte: last } };
    batch = await db.auditEvent.findMany({ where, orderBy: { sequence: 'asc' }, take: BATCH });
    yield* batch;
  } while (batch.length === BATCH);
}

export async function verifyChain(db: Database, keyring: Keyring, organizationId: string): Promise<Verdict> {
  // One statement, so that an entry added meanwhile is in both or neither.
  const [end] = await db.$queryRaw<[End]>`
    SELECT last, sequence, signature
    FROM (SELECT max(sequence) AS last FROM "AuditEvent" WHERE "organizationId" = ${organizationId}::uuid) entries
    LEFT JOIN "AuditHead" ON "organizationId" = ${organizationId}::uuid`;

  let sound = 0;
  let signature = EMPTY_CHAIN;
  const broken = (what: string): Verdict => ({ sound, problem: `entry ${sound + 1} ${what}` });
  for await (const event of entriesUpTo(db, organizationId, end.last ?? 0)) {
    if (event.sequence > sound + 1) return broken('is missing');
    const linked = keyring.versions.includes(event.keyVersion) && link(keyring, signature, event, event.keyVersion);
    if (!linked) return broken(`names key ${event.keyVersion}, which the keyring lacks`);
    if (linked.mac !== event.mac) return broken('was altered or moved');
    if (sound === 0 && event.action !== FIRST_ACTION) return broken('is not the first: the log was emptied before it');
    signature = linked.signature;
    sound += 1;
  }
  if (sound > 0 && end.sequence === sound && end.signature === signature) return { sound };
  if ((end.sequence ?? 0) > sound || sound === 0) return broken('is missing');
  return broken("is missing, or the log's head was altered");
}
