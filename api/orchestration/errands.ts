import { setTimeout as sleep } from 'node:timers/promises';
import { TimeoutFailure, WorkflowFailedError } from '@temporalio/client';
import { doErrand, type Errands } from '../../activities/errands/index.js';
import { Fault } from '../../domain/errors.js';
import type { Keyring } from '../../domain/keyring.js';
import { errandWorkflowId } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { postErrand, takeAnswer, withdrawErrand } from '../../store/errands.js';
import type { Scope } from '../../store/scope.js';
import type { errand } from '../../workflows/index.js';
import type { Starter } from './dispatch.js';

const PICKUP_SECONDS = 10;

export type Asker = Starter & { settings: Settings; keyring: Keyring };
type Result<Name extends keyof Errands> = Awaited<ReturnType<Errands[Name]>>;

/** Ends when the workflow does, or once the errand has been withdrawn. Gives which. */
async function dispatch(asker: Asker, scope: Scope, errandId: string, pickupMs: number): Promise<boolean> {
  const { temporal, taskQueue, log } = asker;
  const { organizationId } = scope;
  const deadline = Date.now() + pickupMs;
  const workflowId = errandWorkflowId(errandId);
  await temporal
    .withDeadline(deadline, () =>
      temporal.workflow.start<typeof errand>('errand', {
        ...{ taskQueue, workflowId, workflowExecutionTimeout: '10 minutes' },
        args: [{ organizationId, errandId }],
      }),
    )
    .catch((err: Error) => log.warn({ err }, 'Temporal did not confirm an errand.'));

  const handle = temporal.workflow.getHandle(workflowId);
  const ended = handle.result();
  const late = sleep(Math.max(0, deadline - Date.now()), undefined, { ref: false });
  await Promise.race([ended.catch(() => {}), late]);
  if (await withdrawErrand(scope, errandId)) {
    handle.terminate('No worker took it up in time.').catch(() => {}); // Otherwise it finds nothing to do.
    return false;
  }
  await ended.catch((error: unknown) => {
    if (error instanceof WorkflowFailedError && !(error.cause instanceof TimeoutFailure)) throw error;
  });
  return true;
}

/** Does what takes a stored credential: here if this process has the full keyring, and otherwise on a worker. */
export async function haveDone<Name extends keyof Errands>(
  asker: Asker,
  scope: Scope,
  name: Name,
  input: Parameters<Errands[Name]>[2],
  pickupSeconds = PICKUP_SECONDS,
): Promise<Result<Name>> {
  const { keyring, settings } = asker;
  if (keyring.full) return (await doErrand({ ...scope, keyring }, settings, { name, input })) as Result<Name>;

  const id = await postErrand(scope, name, input);
  if (!(await dispatch(asker, scope, id, pickupSeconds * 1000)))
    throw new Fault(
      'unavailable',
      'No worker answered, so nothing was done. Only a worker can use a credential. Check that one is running, and try again.',
    );
  const answer = await takeAnswer(scope, id);
  if (!answer)
    throw new Fault(
      'unavailable',
      'The worker stopped before it answered. See whether it was done, and if not, try again.',
    );
  if ('fault' in answer) throw new Fault(answer.fault.kind, answer.fault.message, { details: answer.fault.details });
  return answer.value as Result<Name>;
}
