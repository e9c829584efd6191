import { expect, test } from 'vitest';
import { askQuestion } from '../../api/orchestration/questions.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';

const { served, open } = officesForFile();

test('an event gives one answer, a conversation keeps its order, and analyses take no notice', async () => {
  const office = await open();
  const analysis = await office.run(day(-1));
  const scope = { ...served, organizationId: office.organization.id, actor: { type: 'system' } };
  const ask = (eventKey: string) =>
    askQuestion(served, scope, {
      ...{ employeeId: office.employeeId, eventKey, conversationKey: 'thread', text: 'What are receivables?' },
      replyTo: { channel: 'slack', recipient: 'C0OPS0001' },
    });
  office.slack.script('chat.postMessage', { status: 429, retryAfter: 1 });
  const [first, twin] = await Promise.all([ask('one'), ask('one')]);
  const second = await ask('two');
  expect(twin.runId).toBe(first.runId);

  const sent = await until(async () => {
    const where = { action: { type: 'reply' }, status: 'sent' };
    const found = await served.db.delivery.findMany({ where, include: { action: true }, orderBy: { sentAt: 'asc' } });
    return found.length === 2 && found;
  });
  expect(sent.map(({ action }) => action.key)).toEqual([first.runId, second.runId]);
  expect((await office.list('/runs')).map(({ id }) => id)).toEqual([analysis.id]);
  expect((await office.ask('GET /employees/{employee}/today')).latest.id).toBe(analysis.id);
  expect(await office.actions('reply')).toEqual([]);
});
