import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  auditVerifies,
  faultsOf,
  noBudgetPassed,
  nothingLost,
  nothingTwice,
  nothingUnauthorized,
} from '../drill/checks.js';
import { emptyLedger } from '../drill/ledger.js';
import { ableMs, heldActivities, heldTasks, processesLast, workResumes } from '../drill/resumption.js';
import { diceOf, writeScript } from '../drill/script.js';

const CHECKS = { nothingLost, nothingTwice, nothingUnauthorized, noBudgetPassed, auditVerifies };

const arrival = (topic: string, more = {}) => ({
  key: `${topic}-key`,
  topic,
  granted: false,
  text: '$5',
  at: 100,
  ...more,
});
const approval = (topic: string, asked: string[], acknowledged: string[], outcomes: string[]) => ({
  ...{ actionId: `${topic}-action`, topic, acknowledged, outcomes },
  asked: asked.map((decision) => ({ decision, at: 50 })),
});

/** A drill in which nothing went wrong. */
function sound() {
  const statuses = { raced: 'approved', rejected: 'rejected', pending: 'held' };
  const ledger = {
    analyses: [{ runId: 'run', revision: 2, reminders: Object.keys(statuses) }],
    questions: [
      { topic: 'answer', acknowledged: true, mayHear: true },
      { topic: 'stranger', acknowledged: true, mayHear: false },
      { topic: 'unheard', acknowledged: false, mayHear: true },
    ],
    handoffs: [{ taskId: 'story' }],
    approvals: [
      approval('raced', ['approve', 'reject'], ['approve'], ['approved', 'approved']),
      approval('rejected', ['approve', 'reject'], [], ['rejected', 'rejected']),
      approval('pending', [], [], []),
    ],
  };
  const evidence = {
    arrivals: [arrival('answer'), arrival('raced'), arrival('brief', { granted: true })],
    deliveries: ['answer', 'raced', 'brief'].map((topic) => ({ key: `${topic}-key`, topic, status: 'sent' })),
    revisions: [{ runId: 'run', revision: 2, status: 'completed' }],
    actions: Object.entries(statuses).map(([topic, status]) => ({
      id: `${topic}-action`,
      topic,
      status,
      waiting: true,
    })),
    received: [{ sourceId: 'story', drafts: 1, putOff: false }],
    budgets: [{ name: 'frugal', tokens: 100, billed: [60, 40], reached: true }],
    audit: { code: 0, stdout: 'default: intact, 12 entries.\n' },
  };
  return { ...ledger, ...evidence };
}

function faultsAfter(spoil) {
  const drill = sound();
  spoil(drill);
  return Object.entries(CHECKS).flatMap(([name, check]) =>
    faultsOf(check(drill, drill)).map((fault) => `${name}: ${fault}`),
  );
}
const withoutAnswer =
  (status: string, inInbox = false) =>
  ({ arrivals, deliveries }) => {
    arrivals.shift();
    Object.assign(deliveries[0], { status, inInbox });
  };

describe('the checks', () => {
  test.each([
    ['nothing is wrong', () => {}],
    ['a send that nobody can confirm waits in the inbox', withoutAnswer('unknown', true)],
    ['a question that was never acknowledged is answered', (d) => d.arrivals.push(arrival('unheard'))],
    ['work on a task waits for its model', (d) => Object.assign(d.received[0], { drafts: 0, putOff: true })],
  ])('pass when %s', (_, change) => expect(faultsAfter(change)).toEqual([]));

  test.each([
    [/^nothingLost: Revision 2 of run run is failed/, (d) => Object.assign(d.revisions[0], { status: 'failed' })],
    [/^nothingLost: Revision 2 of run run is missing/, (d) => Object.assign(d.revisions[0], { revision: 1 })],
    [/^nothingLost: Nobody drafted other/, (d) => d.analyses[0].reminders.push('other')],
    [/^nothingLost: Though acknowledged, answer did not/, withoutAnswer('cancelled')],
    [/^nothingLost: Though acknowledged, answer did not/, (d) => Object.assign(d.arrivals[0], { text: 'Sorry.' })],
    [/^nothingLost: Though approved, raced did not/, (d) => [d.arrivals.splice(1, 1), d.deliveries.splice(1, 1)]],
    [/^nothingLost: .* raced is approved, and it is held/, (d) => Object.assign(d.actions[0], { status: 'held' })],
    [/^nothingLost: No hold waits for pending/, (d) => Object.assign(d.actions[2], { waiting: false })],
    [/^nothingLost: Story story was not handed on/, (d) => Object.assign(d.received[0], { sourceId: 'other' })],
    [/^nothingLost: Story story was not worked on/, (d) => Object.assign(d.received[0], { drafts: 0 })],
    [/^nothingLost: Delivery brief-key is sent, and did not/, (d) => d.arrivals.pop()],
    [/^nothingLost: Delivery brief-key is left dead/, (d) => Object.assign(d.deliveries[2], { status: 'dead' })],
    [/^nothingLost: Delivery brief-key is left unknown/, (d) => Object.assign(d.deliveries[2], { status: 'unknown' })],
    [/^nothingTwice: 2 copies arrived of answer/, (d) => d.arrivals.push(arrival('answer'))],
    [/^nothingTwice: 2 copies arrived of raced/, (d) => d.arrivals.push(arrival('raced', { key: 'another' }))],
    [/^nothingTwice: 2 drafts were made of pending/, (d) => d.actions.push({ ...d.actions[2], id: 'another' })],
    [/^nothingTwice: Story story was handed on 2 times/, (d) => d.received.push(d.received[0])],
    [/^nothingTwice: Two decisions won on raced/, (d) => d.approvals[0].acknowledged.push('approve')],
    [/^nothingTwice: Two decisions won on rejected/, (d) => d.approvals[1].outcomes.push('approved')],
    [/^nothingUnauthorized: Nobody allowed rejected/, (d) => d.arrivals.push(arrival('rejected'))],
    [/^nothingUnauthorized: Nobody allowed pending/, (d) => d.arrivals.push(arrival('pending'))],
    [/^nothingUnauthorized: Nobody allowed stranger/, (d) => d.arrivals.push(arrival('stranger'))],
    [/^nothingUnauthorized: Nobody allowed unasked/, (d) => d.arrivals.push(arrival('unasked'))],
    [/^nothingUnauthorized: Nobody allowed raced/, (d) => Object.assign(d.arrivals[1], { at: 49 })],
    [/^noBudgetPassed: The model billed frugal for 101 tokens/, (d) => d.budgets[0].billed.push(1)],
    [/^noBudgetPassed: The drill had no budgets reached/, (d) => Object.assign(d.budgets[0], { reached: false })],
    [/^auditVerifies: cadre audit verify exited with 1/, (d) => Object.assign(d.audit, { code: 1 })],
  ])('find %s, and that alone', (fault, spoil) => expect(faultsAfter(spoil)).toEqual([expect.stringMatching(fault)]));

  test.each(Object.keys(CHECKS))('%s fails a drill that gave it nothing to check', (name) => {
    const lists = ['arrivals', 'deliveries', 'revisions', 'actions', 'received', 'budgets'].map((list) => [list, []]);
    const evidence = { ...Object.fromEntries(lists), audit: { code: 0, stdout: '' } };
    expect(faultsOf(CHECKS[name](emptyLedger(), evidence))[0]).toMatch(/^The drill had no/);
  });
});

describe('the time to resume', () => {
  const life = (role: string, pid: number, readyAt: number, endedAt?: number) => ({
    role,
    pid,
    startedAt: readyAt,
    readyAt,
    endedAt,
    killed: Boolean(endedAt),
  });
  const workers = [life('worker', 1, 1, 10_000), life('worker', 2, 1)];
  const steady = [...workers, life('postgres', 3, 1), life('temporal', 4, 1)];
  const attempt = (pid: number, number: number, startedAt: number, ended?: string) => ({
    ...{ pid, attempt: number, startedAt, ended },
    ...{ workflowId: 'w', workflowRunId: 'r', activityId: '1', activityType: 'collect' },
  });
  const resume = (lives, ...attempts) =>
    workResumes(
      lives,
      heldActivities(lives, attempts, () => undefined),
    );

  test('runs from the death to the next attempt, and is a fault past 30 seconds or with none', () => {
    expect(resume(steady, attempt(1, 1, 9000), attempt(2, 2, 40_000))).toMatchObject({
      countedMs: [30_000],
      faults: [],
    });
    expect(resume(steady, attempt(1, 1, 9000), attempt(2, 2, 40_100)).faults).toEqual([
      'collect of w resumed after 30.1 s.',
    ]);
    expect(resume(steady, attempt(1, 1, 9000)).faults).toEqual(['collect of w never resumed.']);
  });

  test('is of what was not finished, or whose end Temporal never heard', () => {
    expect(resume(steady, attempt(1, 1, 9000, 'completed'), attempt(2, 2, 25_000)).countedMs).toEqual([15_000]);
    expect(resume(steady, attempt(1, 1, 9000, 'failed'), attempt(2, 2, 90_000)).countedMs).toEqual([]);
    const byHistory = (ending) =>
      heldActivities(steady, [attempt(1, 1, 9000)], () => ending).map(({ resumedAt }) => resumedAt);
    expect(byHistory({ attempt: 1, startedAt: 9000 })).toEqual([]);
    expect(byHistory({ attempt: 1, startedAt: 9000, timedOutAt: 24_000 })).toEqual([24_000]);
    expect(byHistory({ attempt: 2, startedAt: 26_000 })).toEqual([26_000]);
    expect(faultsOf(resume(steady))).toEqual([expect.stringMatching(/had no/)]);
    const task = { workflowId: 'w', startedAt: 9000, nextAt: 19_000 };
    expect(
      heldTasks(steady, [
        { ...task, pid: 1 },
        { ...task, pid: 2 },
      ]),
    ).toMatchObject([{ diedAt: 10_000, resumedAt: 19_000 }]);
  });

  test('leaves out, once, the time in which a server or every worker was down', () => {
    const servers = [
      life('postgres', 3, 1, 15_000),
      life('postgres', 5, 25_000),
      life('temporal', 4, 1, 20_000),
      life('temporal', 6, 30_000),
    ];
    expect(resume([...workers, ...servers], attempt(1, 1, 9000), attempt(2, 2, 50_000))).toMatchObject({
      countedMs: [25_000],
      clockMs: [40_000],
    });
    expect(
      ableMs(
        steady.filter(({ pid }) => pid !== 2),
        5000,
        50_000,
      ),
    ).toBe(5000);
  });

  test('a process that stops by itself is a fault, unless it had not come up', () => {
    const stopped = { ...life('api', 7, 1, 5), killed: false, lastWords: 'Oops' };
    expect(processesLast([...steady, stopped, { ...stopped, readyAt: undefined }], []).faults).toEqual([
      'The api 7 stopped by itself. Oops',
    ]);
  });
});

test('a seed gives one script, which kills every kind of process and aims at both channels', () => {
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 20, max: 60 }), (seed, kills) => {
      const script = writeScript(diceOf(seed), kills);
      expect(script).toHaveLength(kills);
      expect(script).toEqual(writeScript(diceOf(seed), kills));
      expect(script).not.toEqual(writeScript(diceOf(seed + 1), kills));
      expect(new Set(script.map(({ kill }) => `${kill.role} ${kill.aim}`)).size).toBe(8);
    }),
    { seed: 11, numRuns: 10 },
  );
});
