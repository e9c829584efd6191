import { expect, test } from 'vitest';
import { holdWorkflowId } from '../../../domain/work.js';
import { billingOf, type Debt, day } from '../../support/office.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const { served, open, withoutWorker } = officesForFile();
const owing = (...clients: string[]) => clients.map((client): Debt => [client, 1200, 20]);
const holdOutcome = ({ id }) => served.temporal.workflow.result(holdWorkflowId(id));

async function waiting(options = {}) {
  const office = await open(options);
  await office.run();
  return [office, ...(await office.pending())];
}

test('twenty decisions at once give one winner and one send, and the losers hear the outcome', async () => {
  const [office, same, mixed] = await waiting({ debts: owing('Fernhill', 'Quillon') });
  const twenty = (decide) => Promise.all(Array.from({ length: 20 }, (_, index) => decide(index)));
  const rounds = [
    await twenty(() => office.decide(same)),
    await twenty((index) => office.decide(mixed, index % 2 ? 'approve' : 'reject')),
  ];
  await office.idle();

  for (const replies of rounds) {
    const [winner, ...others] = replies.sort((a, b) => a.status - b.status);
    const { status, about, id } = winner.body;
    expect(others.map((reply) => [reply.status, reply.body.outcome])).toEqual(Array(19).fill([409, status]));
    expect(office.mailTo(billingOf(about))).toHaveLength(status === 'approved' ? 1 : 0);
    expect(await holdOutcome({ id })).toBe(status);
  }
});

test('a decision racing expiry has one outcome, which the reply, the hold and the mailbox agree on', async () => {
  const [office, ...held] = await waiting({ debts: owing('Alder', 'Birch', 'Cedar', 'Elm', 'Fir', 'Hazel') });
  // The first is in time and the last too late. The others' time runs out while their decisions are on the way.
  const leftMs = [60_000, 90, 60, 30, 10, 0];
  const replies = await Promise.all(
    held.map(async (action, index) => {
      const expiresAt = new Date(Date.now() + leftMs[index]);
      await served.db.action.update({ where: { id: action.id }, data: { expiresAt } });
      const wake = served.temporal.workflow.signalWithStart('approvalHold', {
        ...{ taskQueue: served.taskQueue, workflowId: holdWorkflowId(action.id), signal: 'wake' },
        args: [{ organizationId: office.organization.id, actionId: action.id }],
      });
      return (await Promise.all([office.decide(action), wake]))[0];
    }),
  );
  await office.idle();

  const outcomes = replies.map(({ status, body }) => (status === 200 ? body.status : body.outcome));
  expect([outcomes[0], outcomes.at(-1)]).toEqual(['approved', 'expired']);
  expect(await Promise.all(held.map(holdOutcome))).toEqual(outcomes);
  expect(held.map(({ about }) => office.mailTo(billingOf(about)).length)).toEqual(
    outcomes.map((outcome) => (outcome === 'approved' ? 1 : 0)),
  );
});

test('a stale version, a GET and an unauthorized user decide nothing', async () => {
  const [office, action] = await waiting();
  const { api } = served;
  const elsewhere = await served.organization();
  const strangers = [
    api.nobody(),
    await api.as('member', office.organization, action.teamId),
    await api.as('owner', elsewhere),
  ];
  const query = { decision: 'approve', version: action.version };
  const replies = [
    await office.decide({ ...action, version: action.version + 1 }),
    await office.call(`GET /api/v1/approvals/${action.id}/decision`, { query }),
    await office.decide(action, 'approve', { payload: { recipient: 'other@example.com' } }),
    ...(await Promise.all(strangers.map((stranger) => office.decide(action, 'approve', {}, stranger)))),
  ];

  expect(replies.map(({ status }) => status)).toEqual([409, expect.toBeOneOf([404, 405]), 400, 401, 403, 404]);
  expect(replies[0].body).toMatchObject({ outcome: 'held', version: action.version });
  expect(await office.receipt(action)).toEqual(action);
  expect(office.mailbox.attempts()).toBe(0);
});

test('a decision made while the worker is down is carried out when it returns', async () => {
  const [office, action] = await waiting();
  await withoutWorker(async () => {
    expect((await office.decide(action)).body).toMatchObject({ status: 'approved' });
    expect(await office.delivered(action, 'pending')).toMatchObject({ attempts: 0 });
  });
  await office.delivered(action);
  expect(office.mailbox.messages).toHaveLength(1);
});

test('an edit is what is sent, and its receipt has the distance, the warning and the message id', async () => {
  const [office, action] = await waiting();
  const check = (body) => office.ask(`POST /approvals/${action.id}/check`, { payload: { body } });
  const { body: draft } = action.payload;
  expect(await check(draft.replace('Dear', 'Hello'))).toEqual({ warnings: [], editDistance: 4, intent: null });

  const body = draft.replace('Total past due: $1,200.00', 'Total past due: $1,900.00');
  await office.decide(action, 'approve', { payload: { body } });
  await office.delivered(action);

  const [mail] = office.mailbox.messages;
  expect([mail.recipients, mail.text.trim()]).toEqual([[billingOf('Fernhill')], body]);
  const receipt = await office.receipt(action);
  expect(receipt).toMatchObject({
    ...{ draft: action.draft, payload: { body }, editDistance: 1, warnings: [expect.stringContaining('$1,900.00')] },
    decidedBy: { id: office.owner.id },
    evidence: [{ label: 'Invoice 2001', value: 1200, origin: { file: 'aging.csv', line: 6 } }, { value: 1200 }],
    deliveries: [{ status: 'sent', providerId: mail.messageId }],
  });
  expect(receipt.verdicts.map(({ when, reasons }) => [when, ...reasons])).toEqual([
    ['proposed', 'It leaves the organization, and the employee is gated.'],
    ['before_sending', 'It leaves the organization, and the employee is gated.'],
  ]);
});

test('a send-back starts a run that drafts again with the note, on a quiet day too', async () => {
  const office = await open();
  await office.owe([['Fernhill', 1200, 100]], day(-1));
  await office.grant('flag', 'approval');
  await office.run(day(-1));

  for (const type of ['flag', 'reminder']) {
    const [first] = await office.actions(type);
    await office.decide(first, 'send_back', { note: `Check this ${type}` });
    const second = await until(async () => (await office.actions(type))[1]);
    expect(second).toMatchObject({ status: 'held', date: day(), inResponseTo: `Check this ${type}` });
    expect(await office.receipt(first)).toMatchObject({ status: 'sent_back' });
  }
  expect((await office.list('/runs')).map(({ status }) => status)).toEqual(['unchanged', 'completed']);
  expect([office.mailbox.messages, office.slack.messages]).toEqual([[], []]);
});

test('waiting approvals remind once between them, escalate, and pass on when their approver is removed', async () => {
  const approvals = { remindAfter: '0.05s', escalateAfter: '0.1s' };
  const office = await open({ debts: owing('Alder', 'Birch', 'Cedar'), autonomy: { approvals } });
  const { teamId } = await office.ask('GET /employees/{employee}');
  const lead = await served.api.as('team_owner', office.organization, teamId);
  const approvers = async () => (await office.pending()).map(({ approver }) => approver.id);

  await office.run();
  await until(async () => (await approvers()).every((id) => id === office.owner.id));
  await office.idle();
  expect(office.mailbox.messages.map(({ recipients, text }) => [recipients[0], text]).sort()).toEqual([
    [office.owner.email, expect.stringContaining('so it has come to you')],
    [lead.email, expect.stringContaining('still in your inbox')],
  ]);

  await office.configure();
  await office.ask('POST /contacts', { client: 'Elm', email: billingOf('Elm') });
  await office.owe(owing('Alder', 'Birch', 'Cedar', 'Elm'));
  await office.run();
  expect((await approvers()).at(-1)).toBe(lead.id);
  await office.ask(`DELETE /memberships/${lead.membershipId}`);
  expect(await approvers()).toEqual(Array(4).fill(office.owner.id));
  expect((await office.decide((await office.pending())[3], 'approve', {}, lead)).status).toBeOneOf([401, 404]);
});
