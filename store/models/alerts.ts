import { describeShortfall, type Shortfall } from '../../domain/models/budgets.js';
import type { Route } from '../../domain/models/connection.js';
import { ROUTE_FAILURES } from '../../domain/models/failures.js';
import { raiseAlert, resolveAlerts } from '../actions/alerts.js';
import { inChange } from '../audit/change.js';
import { getEmployee } from '../employees.js';
import type { Prisma } from '../generated/client.js';
import { lockOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';

type Lasting = 'model_refused' | 'redactor_failed';

/** One alert stands for a cause however many runs meet it. Once it is dismissed, the next run raises another. */
function raiseOnce(scope: Scope, kind: Lasting, cause: string, revisionId: string, title: string, message: string) {
  return inChange(scope, async (change) => {
    const { db, organizationId } = change;
    await lockOrganization(db, organizationId);
    if (await db.alert.count({ where: { organizationId, kind, key: { startsWith: cause }, resolvedAt: null } })) return;
    await raiseAlert(change, { kind, key: `${cause}/${revisionId}`, title, message, tell: 'inbox' });
  });
}

export function alertRefusal(scope: Scope, revisionId: string, route: Route, kind: string, why: string): Promise<void> {
  const title = `The model “${route.name}” cannot be used`;
  const message = `${why} An owner can change and test the connection on the Models page.`;
  return raiseOnce(scope, 'model_refused', `${route.id}/${kind}`, revisionId, title, message);
}

export function alertRedactor(scope: Scope, revisionId: string): Promise<void> {
  const message =
    "Nothing is sent to a model until names can be masked again. Check the redaction settings, and Cadre's log.";
  return raiseOnce(scope, 'redactor_failed', 'redactor', revisionId, 'The redactor failed', message);
}

async function clear(scope: Scope, where: Prisma.AlertWhereInput): Promise<void> {
  if (await scope.db.alert.count({ where: { ...where, organizationId: scope.organizationId, resolvedAt: null } }))
    await inChange(scope, (change) => resolveAlerts(change, where));
}

/** An answer shows that a route works, but not that it would take a longer request, or one with tools. */
function refusalsOf({ id }: Route): Prisma.AlertWhereInput[] {
  return ROUTE_FAILURES.map((kind) => ({ kind: 'model_refused', key: { startsWith: `${id}/${kind}/` } }));
}

/** Until an owner changes or tests it, or dismisses the alert, or it answers another call. */
export async function isRefusing({ db, organizationId }: Scope, route: Route): Promise<boolean> {
  return (await db.alert.count({ where: { organizationId, resolvedAt: null, OR: refusalsOf(route) } })) > 0;
}

export function clearRefusals(scope: Scope, route: Route): Promise<void> {
  return clear(scope, { OR: refusalsOf(route) });
}

export function clearAnswered(scope: Scope, route: Route): Promise<void> {
  return clear(scope, { OR: [{ kind: 'redactor_failed' }, ...refusalsOf(route)] });
}

/** Once a day for each budget, and again if it is changed and spent anew. */
export function alertBudget(scope: Scope, employeeId: string | null, day: string, shortfall: Shortfall): Promise<void> {
  const { scope: budget, limit } = shortfall;
  return inChange(scope, async (change) => {
    const employee = budget !== 'day' && employeeId ? await getEmployee(change, employeeId) : null;
    await raiseAlert(change, {
      kind: 'budget_spent',
      key: [day, budget, employee?.id ?? '', limit.tokens, limit.dollars].join('/'),
      ...(employee && { teamId: employee.teamId, employeeId: employee.id }),
      title: employee ? `${employee.name} has reached a model budget` : "Today's model budget is spent",
      message: `${describeShortfall(shortfall)} Work goes on without a model where it can. An owner can raise the budget on the Cost page.`,
      tell: 'inbox',
    });
  });
}
