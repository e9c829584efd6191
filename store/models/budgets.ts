import { isDeepStrictEqual } from 'node:util';
import { type Budgets, budgetsSchema } from '../../domain/models/budgets.js';
import { resolveAlerts } from '../actions/alerts.js';
import { inChange } from '../audit/change.js';
import { getEmployee } from '../employees.js';
import { lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

export async function getBudgets({ db, organizationId }: Reader): Promise<Budgets> {
  return budgetsSchema.parse((await db.modelBudget.findUnique({ where: { organizationId } }))?.limits ?? {});
}

export function saveBudgets(scope: Scope, changes: Partial<Budgets>): Promise<Budgets> {
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockOrganization(db, organizationId);
    for (const id of Object.keys(changes.employees ?? {})) await getEmployee(change, id);
    const before = await getBudgets(change);
    const limits = { ...before, ...changes };
    if (isDeepStrictEqual(before, limits)) return limits;
    await db.modelBudget.upsert({ where: { organizationId }, create: { organizationId, limits }, update: { limits } });
    const target = { type: 'budget', id: organizationId, name: 'Model budgets' };
    audit({ action: 'budgets.updated', target, before, after: limits });
    await resolveAlerts(change, { kind: 'budget_spent' });
    return limits;
  });
}
