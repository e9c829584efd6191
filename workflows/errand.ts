import { proxyLocalActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.js';
import type { ErrandRef } from '../domain/work.js';

// Local, so that it does not queue behind long runs while a person waits. That person is also who tries again.
const { runErrand } = proxyLocalActivities<Activities>({
  startToCloseTimeout: '10 minutes',
  retry: { maximumAttempts: 1 },
});

/** Does what the API cannot, for want of the key to a credential. The request and the answer are in PostgreSQL. */
export async function errand(ref: ErrandRef): Promise<void> {
  await runErrand(ref);
}
