import { type MemberRole, rolesGrantable } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { type AuditEntry, change } from '../audit/change.js';
import type { Transaction } from '../database.js';
import type { Membership, User } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { aboutPerson, findAccount, grantsOf } from './accounts.js';
import { type ChartNode, loadChart, teamOf } from './chart.js';

export type Audit = (entry: AuditEntry) => void;

/** Changes to one organization's roles take turns, so that two owners cannot each remove the other. */
export async function lockRoles(tx: Transaction, organizationId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('roles'), hashtext(${organizationId}))`;
}

/** Call under `lockRoles`, so that nobody who is being removed or demoted can slip a last grant past it. */
export async function requireGrantable(
  tx: Transaction,
  { actor, organizationId }: Scope,
  role: MemberRole,
  node: ChartNode,
): Promise<void> {
  if (role === 'owner' && node.id !== organizationId) {
    throw new Fault('invalid', `An owner owns the whole organization. For ${node.name} alone, choose team owner.`);
  }
  if (actor.type !== 'user') return;
  const account = await findAccount(tx, { id: actor.userId });
  if (account && rolesGrantable(grantsOf(account, organizationId), node).includes(role)) return;
  throw new Fault('forbidden', 'You cannot give or take a role that allows more than your own.');
}

/** Call under `lockRoles`, after an owner's role was taken. An operator does not count: nobody can sign in as one. */
export async function requireOwnerLeft(tx: Transaction, organizationId: string): Promise<void> {
  if (await tx.membership.count({ where: { organizationId, role: 'owner', user: { operatorOf: null } } })) return;
  const { name } = await tx.organization.findUniqueOrThrow({ where: { id: organizationId } });
  throw new Fault('conflict', `${name} would be left with no person as its owner. Make somebody else an owner first.`);
}

/** Gives `role` at `node`, in place of any other that the person has there. */
export async function writeRole(
  tx: Transaction,
  audit: Audit,
  { organizationId, user, role, node }: { organizationId: string; user: User; role: MemberRole; node: ChartNode },
): Promise<Membership> {
  const key = { userId: user.id, scopeId: node.id };
  const before = await tx.membership.findUnique({ where: { userId_scopeId: key } });
  if (before?.role === role) return before;
  audit({
    action: before ? 'role.changed' : 'role.granted',
    ...aboutPerson(user),
    teamId: teamOf(node),
    before: before ? { role: before.role, scope: node.name } : undefined,
    after: { role, scope: node.name },
  });
  const create = { ...key, organizationId, role };
  return tx.membership.upsert({ where: { userId_scopeId: key }, create, update: { role } });
}

export async function makeOwner(tx: Transaction, audit: Audit, organizationId: string, user: User): Promise<void> {
  const node = (await loadChart({ db: tx, organizationId })).get(organizationId) as ChartNode;
  await writeRole(tx, audit, { organizationId, user, role: 'owner', node });
}

export function addOwner(scope: Scope, user: User): Promise<void> {
  return change(scope, async (tx, audit) => {
    await lockRoles(tx, scope.organizationId);
    await makeOwner(tx, audit, scope.organizationId, user);
  });
}

export function findMembership({ db, organizationId }: Reader, id: string): Promise<Membership | null> {
  return db.membership.findUnique({ where: { id, organizationId } });
}
