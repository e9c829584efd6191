import type { Keyring } from '../../domain/keyring.js';
import { inBatches } from '../batches.js';
import type { Transaction } from '../database.js';
import type { AuditEvent, AuditHead } from '../generated/client.js';
import type { Actor } from '../scope.js';
import { EMPTY_CHAIN, link, type UnsignedEvent } from './chain.js';
import { type PersonalDetails, sealPersonal } from './personal.js';

export interface AuditEntry {
  /** Such as `employee.version_added`. */
  action: `${string}.${string}`;
  target: { type: string; id: string; name?: string };
  /** Shows the entry to that team's owner. Without it, only the organization's owners see it. */
  teamId?: string;
  before?: unknown;
  after?: unknown;
  /** The one place for a person's name and email: the other fields can never be erased. */
  personal?: PersonalDetails;
}

type Draft = Omit<UnsignedEvent, 'sequence' | 'at'>;

const SECRET_FIELD = /(password|secret|token|api_?key|private_?key|authorization)$/i;

export function draftOf(actor: Actor, organizationId: string, entry: Omit<AuditEntry, 'personal'>): Draft {
  const { action, target, teamId, before, after } = entry;
  return {
    organizationId,
    actorType: actor.type,
    actorId: actorId(actor),
    action,
    targetType: target.type,
    targetId: target.id,
    teamId: teamId ?? null,
    details: JSON.stringify({ name: target.name, before, after }, withoutSecrets),
    personKeyId: null,
    personal: null,
  };
}

/** Signs drafts onto the end of a chain, and gives their rows and its new end. */
export function extendChain(
  keyring: Keyring,
  head: AuditHead,
  drafts: Draft[],
): { events: AuditEvent[]; head: AuditHead } {
  let { sequence, signature } = head;
  const at = new Date(Math.max(Date.now(), head.at.getTime()));
  const events = drafts.map((draft) => {
    const event = { ...draft, sequence: ++sequence, at };
    const linked = link(keyring, signature, event);
    signature = linked.signature;
    return { ...event, keyVersion: linked.keyVersion, mac: linked.mac };
  });
  return { events, head: { ...head, sequence, signature, at } };
}

export async function appendEntries(
  tx: Transaction,
  keyring: Keyring,
  actor: Actor,
  entries: (AuditEntry & { organizationId: string })[],
): Promise<void> {
  const drafts: Draft[] = [];
  for (const { organizationId, personal, ...entry } of entries)
    drafts.push({
      ...draftOf(actor, organizationId, entry),
      ...(personal && (await sealPersonal(tx, keyring, personal))),
    });

  // Chains are locked last and in one order, so that two changes never wait for each other.
  for (const organizationId of [...new Set(drafts.map((draft) => draft.organizationId))].sort()) {
    const own = drafts.filter((draft) => draft.organizationId === organizationId);
    const { events, head } = extendChain(keyring, await lockHead(tx, organizationId), own);
    await inBatches(events, (data) => tx.auditEvent.createMany({ data }));
    const { sequence, signature, at } = head;
    await tx.auditHead.update({ where: { organizationId }, data: { sequence, signature, at } });
  }
}

async function lockHead(tx: Transaction, organizationId: string): Promise<AuditHead> {
  const [head] = await tx.$queryRaw<[AuditHead]>`
    INSERT INTO "AuditHead" ("organizationId", sequence, at, signature)
    VALUES (${organizationId}::uuid, 0, 'epoch', ${EMPTY_CHAIN})
    ON CONFLICT ("organizationId") DO UPDATE SET sequence = "AuditHead".sequence
    RETURNING *`;
  return head;
}

export function actorId(actor: Actor): string {
  if (actor.type === 'user') return actor.userId;
  return actor.type === 'employee' ? actor.employeeId : actor.type;
}

/** Callers leave secrets out. This catches one that is passed by mistake, since an entry cannot be taken back. */
function withoutSecrets(field: string, value: unknown): unknown {
  return typeof value === 'string' && SECRET_FIELD.test(field) ? '[secret]' : value;
}
