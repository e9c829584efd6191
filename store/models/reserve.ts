import { localDate } from '../../domain/calendar.js';
import { type BudgetScope, findShortfall, type Shortfall, type Spend } from '../../domain/models/budgets.js';
import type { Route } from '../../domain/models/connection.js';
import { EMBEDDING_STEP } from '../../domain/models/embedding.js';
import { reportsCost, timeoutMsOf } from '../../domain/models/providers.js';
import { isFromEnvironment } from '../../domain/models/routing.js';
import type { Usage } from '../../domain/models/usage.js';
import { refuseIfHalted } from '../actions/safety.js';
import type { ModelCall } from '../generated/client.js';
import { getOrganization, lockOrganization } from '../organizations.js';
import { refuseIfStopped } from '../runs/stopped.js';
import type { Reader, Scope } from '../scope.js';
import { getBudgets } from './budgets.js';

export interface Intent extends Pick<ModelCall, 'employeeId' | 'revisionId' | 'step' | 'key' | 'activity'> {
  route: Route;
  body: object;
  most: Usage;
  mostCalls: number;
}

export type Reservation =
  | { callId: string }
  | { refused: 'unsigned' | 'too_many' }
  /** `crowded`: it would fit but for the reservations of calls that are under way. */
  | { refused: 'spent' | 'crowded'; shortfall: Shortfall; day: string };

interface Sum extends Spend {
  run: boolean;
  employee: boolean;
  day: boolean;
  pending: boolean;
  calls: number;
}

function sumCalls({ db, organizationId }: Reader, { employeeId, revisionId }: Intent, day: string): Promise<Sum[]> {
  return db.$queryRaw`
    SELECT "revisionId" = ${revisionId}::uuid AS run,
      day = ${day} AND "employeeId" = ${employeeId}::uuid AS employee,
      day = ${day} AS day,
      status = 'sending' AND "dueAt" > now() AS pending,
      (count(*) FILTER (WHERE step <> ${EMBEDDING_STEP}))::int AS calls,
      sum("inputTokens"::bigint + "outputTokens")::float8 AS tokens,
      coalesce(sum(cost), 0)::float8 AS dollars
    FROM "ModelCall"
    WHERE "organizationId" = ${organizationId}::uuid AND (day = ${day} OR "revisionId" = ${revisionId}::uuid)
    GROUP BY 1, 2, 3, 4`;
}

function total(sums: Sum[], scope: BudgetScope, unit: keyof Spend | 'calls'): number {
  return sums.reduce((sum, each) => sum + (each[scope] ? each[unit] : 0), 0);
}

function spentIn(sums: Sum[]): Record<BudgetScope, Spend> {
  const of = (scope: BudgetScope): Spend => ({
    tokens: total(sums, scope, 'tokens'),
    dollars: total(sums, scope, 'dollars'),
  });
  return { run: of('run'), employee: of('employee'), day: of('day') };
}

/**
 * Records a call at the most that it can use, if the kill switch, the allowlist and every budget let it go. All of
 * those change under the organization's lock, so what is checked here is still so when the row commits.
 */
export function reserveCall({ db: database, organizationId }: Scope, intent: Intent): Promise<Reservation> {
  const { route, body, most, mostCalls, ...call } = intent;
  const { id, name, provider, url, model } = route;
  return database.$transaction(async (db) => {
    const reader = { db, organizationId };
    await lockOrganization(db, organizationId);
    await (call.revisionId ? refuseIfStopped(reader, call.revisionId) : refuseIfHalted(reader));
    const signed = { organizationId, id, provider, url, signedAt: { not: null } };
    if (!isFromEnvironment(id) && !(await db.modelConnection.count({ where: signed }))) return { refused: 'unsigned' };

    const day = localDate(new Date(), (await getOrganization(reader)).settings.timeZone);
    const sums = await sumCalls(reader, intent, day);
    if (total(sums, 'run', 'calls') >= mostCalls) return { refused: 'too_many' };
    const budgets = await getBudgets(reader);
    const wanted = { tokens: most.inputTokens + most.outputTokens, dollars: most.cost ?? 0 };
    // A provider that reports costs for a model without a price is stopped once the money has gone.
    if (most.cost === null && reportsCost(provider)) wanted.dollars = 1e-9;
    const shortIn = (counted: Sum[]) => findShortfall(budgets, call.employeeId, spentIn(counted), wanted);
    const spent = shortIn(sums.filter(({ pending }) => !pending));
    const shortfall = spent ?? shortIn(sums);
    if (shortfall) return { refused: spent ? 'spent' : 'crowded', shortfall, day };

    const { id: callId } = await db.modelCall.create({
      data: {
        ...{ ...call, ...most, organizationId, routeId: id, routeName: name, provider, model, day },
        status: 'sending',
        request: JSON.stringify(body),
        dueAt: new Date(Date.now() + timeoutMsOf(route)),
      },
      select: { id: true },
    });
    return { callId };
  });
}
