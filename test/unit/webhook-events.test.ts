import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { eventsOf } from '../../domain/webhooks/events.js';
import { announce } from '../../store/webhooks/announce.js';

const ACTIONS = ['proposed', 'held', 'approved', 'rejected', 'sent_back', 'expired', 'voided', 'escalated'];
const STATUSES = ['recorded', 'suppressed', 'held', 'granted', 'approved', 'rejected', 'void'];

test('only a grant or an approval can make a flag an event, and what is recorded or suppressed makes none', () => {
  const status = fc.constantFrom(...STATUSES);
  const property = fc.property(fc.constantFrom(...ACTIONS), status, status, (verb, was, now) => {
    const events = eventsOf({ action: `action.${verb}`, before: { status: was }, after: { status: now } });
    if (events.some((type) => type.startsWith('flag.'))) expect(verb === 'approved' || now === 'granted').toBe(true);
    if (verb === 'proposed' && ['recorded', 'suppressed'].includes(now)) expect(events).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('with no endpoint, a change costs one query however many events it has, and none if it has none', async () => {
  const db = { webhook: { findMany: vi.fn(async () => []) } };
  const entry = (action: string) => ({ action, organizationId: 'one', target: { type: 'task', id: 'a' } });
  await announce(db, [entry('task.commented'), entry('task.updated'), entry('delivery.sent')]);
  expect(db.webhook.findMany).toHaveBeenCalledTimes(0);
  await announce(db, Array(12).fill(entry('task.created')));
  expect(db.webhook.findMany).toHaveBeenCalledTimes(1);
});
