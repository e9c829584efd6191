import type { DeliveryRef, HandoffRef, HoldRef, Work } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { getDelivery } from '../../store/actions/deliveries.js';
import { eventsAround, findDueWork } from '../../store/actions/due-work.js';
import { advanceHold, type HoldState } from '../../store/actions/holds.js';
import { findBoardWork } from '../../store/board/due.js';
import { admitHandoff, receiveHandoff } from '../../store/board/handoffs.js';
import { listErasures } from '../../store/care/erasures.js';
import { repliesBehind } from '../../store/conversations/replies.js';
import { recordSweep } from '../../store/deployment.js';
import { listOrganizations } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import { type Services, scopeOf, supervise } from '../supervise.js';
import { park, send } from './send.js';
import { type Repairs, sweepOrganization } from './sweep.js';

/** A send can put its action back on hold, raise an alert, finish a task, or let the next reply in its conversation go. */
async function aftermath(
  scope: Scope,
  settings: Settings,
  deliveryId: string,
  began: Date,
): Promise<{ status: string; work: Work }> {
  const { status, action, alert, webhook } = await getDelivery(scope, deliveryId);
  const actionId = action?.id ?? alert?.actionId;
  const ids = [...(actionId ? [actionId] : []), ...(await repliesBehind(scope, deliveryId))];
  // Work on a board can propose calls, and a call's check of its server can make others void.
  const calls = action?.taskId ? [{ type: 'tool', id: { not: action.id }, revisionId: action.revisionId }] : [];
  const voided = action?.toolId ? [{ type: 'tool', status: 'void' } as const] : [];
  const events = !webhook && eventsAround(actionId, began); // An event causes no other.
  const work = await findDueWork(scope, { OR: [{ id: { in: ids } }, ...calls, ...voided] }, events);
  return {
    status,
    work: {
      ...work,
      ...(action?.taskId && (await findBoardWork(scope, settings))),
      holds: work.holds.filter((id) => status === 'held' || !ids.includes(id)),
      deliveries: work.deliveries.filter((id) => id !== deliveryId),
    },
  };
}

export function actionActivities(services: Services) {
  function activity<Ref extends { organizationId: string }, Result>(
    work: (scope: Scope, ref: Ref, began: Date) => Promise<Result>,
  ): (ref: Ref) => Promise<Result> {
    return (ref) => supervise(services, () => work(scopeOf(services, ref), ref, new Date()));
  }

  return {
    advanceHold: activity(async (scope, { actionId }: HoldRef, began): Promise<HoldState & { work: Work }> => {
      const state = await advanceHold(scope, actionId);
      const board = state.outcome === 'sent_back' && (await findBoardWork(scope, services.settings));
      const work = await findDueWork(scope, { id: actionId }, eventsAround(actionId, began));
      return { ...state, work: { ...work, ...board, holds: [] } };
    }),
    admitHandoff: activity((scope, { handoffId }: HandoffRef) => admitHandoff(scope, handoffId)),
    receiveHandoff: activity(async (scope, { handoffId }: HandoffRef): Promise<Work> => {
      await receiveHandoff(scope, handoffId);
      const { agentRuns } = await findBoardWork(scope, services.settings);
      return { ...(await findDueWork(scope, { id: { in: [] } })), agentRuns };
    }),
    send: activity(async (scope, { deliveryId }: DeliveryRef, began) => {
      await send(scope, services.settings, deliveryId);
      return aftermath(scope, services.settings, deliveryId, began);
    }),
    park: activity(async (scope, { deliveryId }: DeliveryRef, began) => {
      await park(scope, deliveryId);
      return aftermath(scope, services.settings, deliveryId, began);
    }),
    sweepOrganization: activity((scope): Promise<Repairs> => sweepOrganization(scope, services.settings)),
    listOrganizations: (): Promise<string[]> =>
      supervise(services, async () => [
        ...(await listOrganizations(services.db)).map(({ id }) => id),
        ...(await listErasures(services, { finishedAt: null })).map(({ organizationId }) => organizationId),
      ]),
    recordSweep: (): Promise<void> => supervise(services, () => recordSweep(services.db)),
  };
}
