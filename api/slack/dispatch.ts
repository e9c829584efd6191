import { type SlackEventRef, slackWorkflowId } from '../../domain/slack/event-ref.js';
import type { SlackEvent } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';
import { markStarted, settleEvent } from '../../store/slack/events.js';
import { PATIENCE_MS } from '../orchestration/dispatch.js';
import type { Services } from '../services.js';
import { actOnClick } from './clicks.js';

/** Sets an acknowledged event going. It may be called twice, and never throws: what fails stays due in PostgreSQL. */
export async function dispatchEvent(services: Services, event: SlackEvent): Promise<void> {
  const { db, keyring, temporal, taskQueue, log } = services;
  const { id: eventId, organizationId } = event;
  const scope: Scope = { db, keyring, organizationId, actor: { type: 'system' } };
  try {
    // A click is decided here and not by a worker, so that it stands while they are down, as one in the portal does.
    if (event.kind === 'click' && !event.settledAt) {
      const notice = await actOnClick(services, scope, event);
      await settleEvent(scope, eventId, notice ? { notice } : { dueAt: null });
      if (!notice) return;
    }
    await temporal.withDeadline(Date.now() + PATIENCE_MS, () =>
      temporal.workflow.start('slackEvent', {
        taskQueue,
        workflowId: slackWorkflowId(eventId),
        workflowIdConflictPolicy: 'USE_EXISTING',
        args: [{ organizationId, eventId } satisfies SlackEventRef],
      }),
    );
    await markStarted(scope, eventId);
  } catch (err) {
    log.warn({ err, eventId }, 'An event from Slack is recorded, and could not be started yet.');
  }
}
