import { rm } from 'node:fs/promises';
import { Context } from '@temporalio/activity';
import { Fault } from '../domain/errors.js';
import { scheduleIdOf } from '../domain/work.js';
import { embeddedPath } from '../integrations/git/index.js';
import { deleteWorkflows } from '../integrations/temporal-erasure.js';
import { ignoreNoSchedule } from '../integrations/temporal-schedules.js';
import { eraseRows, finishErasure } from '../store/care/erase-organization.js';
import { requireErasure } from '../store/care/erasures.js';
import { applyRetention } from '../store/care/retention.js';
import type { Scope } from '../store/scope.js';
import { activityPulse, type Services, scopeOf, supervise } from './supervise.js';

/** Gives how many workflows were still there. */
async function clearTemporal(scope: Scope): Promise<number> {
  const { organizationId, employeeIds } = await requireErasure(scope);
  const { client, cancellationSignal } = Context.current();
  for (const id of employeeIds) await client.schedule.getHandle(scheduleIdOf(id)).delete().catch(ignoreNoSchedule);
  return deleteWorkflows(client, organizationId, cancellationSignal);
}

export function careActivities(services: Services) {
  const activity =
    <Result>(work: (scope: Scope) => Promise<Result>) =>
    (ref: { organizationId: string }): Promise<Result> =>
      supervise(services, () => work(scopeOf(services, ref)));

  return {
    expireBatch: activity(applyRetention),
    stopOrganization: activity(clearTemporal),
    eraseRows: activity((scope) => eraseRows(scope, activityPulse().signal)),
    // Once more, for whatever a request that was under way started or wrote meanwhile.
    confirmErasure: activity(async (scope) => {
      const left = await clearTemporal(scope);
      await rm(embeddedPath(services.settings, scope.organizationId), { recursive: true, force: true });
      if (left > 0) throw new Fault('unavailable', 'Temporal is still deleting its histories.');
      await finishErasure(scope);
    }),
  };
}
