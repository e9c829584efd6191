import { publishingKey } from '../../domain/repositories/links.js';
import type { Change } from '../audit/change.js';
import { getEntry } from '../conversations/entries.js';
import type { Action, Task } from '../generated/client.js';
import { proposeToolCall } from '../tools/propose.js';
import { findTracker, TRACKER_SERVER } from './trackers.js';

/** Where a grant let the spec through, its stories are the run's own words, and wait as that run's call would have. */
async function cautionAbout(change: Change, spec: Action): Promise<string | undefined> {
  if (spec.decidedById) return undefined;
  const toolkit = (await getEntry(change, spec.revisionId, 'assembleContext'))?.toolkit;
  return toolkit ? (toolkit.caution ?? undefined) : 'No person has read the spec.';
}

/** Takes a story of an approved spec to the gate, if its team has a tracker. Call with the boards locked. */
export async function proposePublishing(
  change: Change,
  spec: Action,
  { id, teamId, title, body }: Task,
): Promise<void> {
  const tracker = await findTracker(change, { teamId });
  if (!tracker) return;
  await proposeToolCall(change, {
    ...{ employeeId: spec.employeeId, revisionId: spec.revisionId, requesterId: spec.decidedById },
    ...{ taskId: id, key: publishingKey(id), needsPerson: await cautionAbout(change, spec) },
    ...{ server: { kind: TRACKER_SERVER, ref: tracker.id }, tool: 'publish_story', arguments: { title, body } },
  });
}
