import { expect, onTestFinished, test } from 'vitest';
import { MOST_CALLS } from '../../activities/analysis/report.js';
import { readable } from '../../domain/replay/compare.js';
import { LIMITS, replayWorkflowId } from '../../domain/replay/replay.js';
import { settleFile } from '../../store/attachments/queue.js';
import { queueUpload } from '../../store/attachments/uploads.js';
import { startFakeModel } from '../support/fake-model.js';
import { writer } from '../support/fake-writer.js';
import { readHistory } from '../support/history.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { replies, teamReply } from '../support/team-model.js';
import { until } from '../support/until.js';

const { served, after, open, openTeams, withoutWorker } = officesForFile();
const NOTHING = { ratings: 0, flags: 0, drafts: 0 };
const OWED = {
  ...{ title: 'Much is owed', kpi: 'ar_total', when: 'ar_total > 2000', priority: 'high' },
  ...{ message: 'Receivables are {ar_total}.', next: 'Chase them.' },
};

const ended = ({ ask }, { id }) =>
  until(async () => [await ask(`GET /replays/${id}`)].find(({ status }) => /completed|failed/.test(status)));
const replay = async (place, change: object, employeeId = place.employeeId) =>
  ended(place, await place.ask(`POST /employees/${employeeId}/replays`, change));
const draftsOf = ({ items }) =>
  items.flatMap(({ date, drafts }) => drafts.map(({ title, change }) => [date, change, title])).reverse();

/** What is owed rises past the new rule's limit, stays, grows by more than a fifth, and falls back. */
async function fiveDays(options = {}) {
  const office = await open({ autonomy: { digestDay: null }, ...options });
  for (const [offset, amount] of [1200, 3000, 3000, 5000, 1200].entries()) {
    if (offset !== 2) await office.owe([['Fernhill', amount, 20]], day(offset - 4));
    await office.run(day(offset - 4));
  }
  await office.holding().then(office.idle);
  return office;
}

let opening: ReturnType<typeof fiveDays> | undefined;
/** Three tests read the same days, in their order. */
function usualDays() {
  opening ??= fiveDays();
  return opening;
}

function realRows({ organization: { id: organizationId } }) {
  const { run, action, delivery, breach, insightEntry, memoryUse, employeeVersion, alert, comment, lesson } = served.db;
  const tables = [action, delivery, breach, insightEntry, memoryUse, employeeVersion, alert, comment, lesson];
  return Promise.all([
    run.count({ where: { organizationId, kind: { not: 'rehearsal' } } }),
    ...tables.map((table) => table.findMany({ where: { organizationId }, orderBy: { organizationId: 'asc' } })),
  ]);
}

test('what a replay says of a change is what real runs do under it, and a retried day counts once', {
  timeout: 240_000,
}, async () => {
  const [without, under] = await Promise.all([usualDays(), fiveDays({ edits: { rules: { owed: OWED } } })]);
  let calls = 0;
  after.replayItem = () => {
    if (++calls === 2) throw new Error('The reply was lost');
  };
  onTestFinished(() => void delete after.replayItem);
  const { summary } = await replay(without, { edits: { rules: { owed: OWED } } });
  expect(calls).toBe(6);

  const linesOf = async (office, date) =>
    (await served.db.action.findMany({ where: { employeeId: office.employeeId, date }, orderBy: { id: 'asc' } }))
      .flatMap(({ draft }) => [
        `Subject: ${draft.subject}`,
        ...readable(draft.body.replace(/## Noted before.*?(?=## )/s, '')).split('\n'),
      ])
      .map((line) => line.replace(office.organization.slug, 'Us'))
      .filter(Boolean);
  expect(summary.items.length).toBe(3);
  for (const { date, drafts } of summary.items) {
    const [was, now] = [await linesOf(without, date), await linesOf(under, date)];
    const added = drafts.flatMap(({ patch }) => patch.match(/(?<=^\+)(?!To: ).*/gm) ?? []);
    const really = now.filter((line) => !was.includes(line));
    expect(added, date).toEqual(expect.arrayContaining(really));
    expect(now, date).toEqual(expect.arrayContaining(added));
  }
});

test('a replay shows each message that a change would add or alter, and leaves every real row as it was', async () => {
  const office = await usualDays();
  // Saved since those days ran, so a comparison with what they stored would find a difference.
  await office.configure({ digestDay: null }, { rules: { earlier: { ...OWED, title: 'Earlier', priority: 'low' } } });
  const [rows, sent] = [await realRows(office), office.slack.messages.length + office.mailbox.messages.length];

  const empty = await replay(office, { edits: {}, withModel: true });
  expect(empty.summary).toMatchObject({ days: 5, counts: NOTHING, items: [], rewritable: 0 });
  expect(empty.summary.headline).toBe('Nothing would have differed, over 5 days.');

  const { id, summary, cost } = await replay(office, { edits: { rules: { owed: OWED } } });
  const dates = [day(-3), day(-2), day(-1)];
  expect(summary.flags).toEqual([{ title: 'Much is owed', subject: null, before: null, after: 'high', dates }]);
  expect(draftsOf(summary).filter(([, , title]) => title !== 'Daily brief')).toEqual([
    [day(-3), 'added', 'Flag: High: Much is owed'],
    [day(-1), 'added', 'Flag: Getting worse: Much is owed'],
    [day(), 'added', 'Flag: Cleared: Much is owed'],
  ]);
  expect(summary.items.map(({ date }) => date)).not.toContain(day(-2));
  expect(summary.items.at(-1).drafts[1].patch).toMatch(/\+To: the portal, C0OPS0001.*\+Receivables are \$3,000/s);
  expect(cost.spent.calls).toBe(0);

  const typed = await replay(office, { edits: { rules: { owed: { ...OWED, message: 'Receivables are $90,000.' } } } });
  expect(typed.summary.items.at(-1).notes).toEqual([
    'With the change, the brief is blocked. As things are, it is written.',
    expect.stringContaining('$90,000'),
  ]);
  const quieter = await replay(office, { edits: { autonomy: { routes: { brief: [] }, reminders: null } } });
  expect(draftsOf(quieter.summary)).toEqual([[day(-4), 'removed', 'Payment reminder: Fernhill']]);

  expect(await realRows(office)).toEqual(rows);
  expect(office.slack.messages.length + office.mailbox.messages.length).toBe(sent);
  expect(JSON.stringify(await readHistory(served, replayWorkflowId(id)))).not.toMatch(/Fernhill|Much is owed/);
});

test("each day is rated under the directives that it pinned, and not under today's", async () => {
  const office = await open({ contacts: [] });
  await office.run(day(-1));
  const thresholds = { green: { max: 5000 }, amber: { max: 9000 } };
  const directive = await office.ask('POST /employees/{employee}/directives', {
    ...{ kind: 'override', kpi: 'ar_total', thresholds, text: 'While the big project runs.' },
  });
  await office.run(day());
  await served.db.directive.update({ where: { id: directive.id }, data: { endedAt: new Date() } });

  const { summary } = await replay(office, { edits: { thresholds: { ar_total: { green: { max: 1 } } } } });
  expect(summary.ratings).toMatchObject([{ before: null, after: { rating: 'red' }, dates: [day(-1)] }]);
});

test('a persona is tried with a model only on request, within the bound, and the cost is told', async () => {
  const model = await startFakeModel({
    reply: (request) =>
      writer(request.text.includes('Be terse') ? { summary: 'Receivables are {ar_total}.' } : {})(request),
  });
  onTestFinished(model.close);
  const office = await usualDays();
  await office.connectModel(model, { options: { inputPrice: 2, outputPrice: 10 } });
  const [edits, asked] = [{ persona: 'Be terse.' }, model.requests.length];

  const free = await replay(office, { edits });
  expect(free.summary).toMatchObject({ counts: NOTHING, rewritable: 4, estimate: { after: { calls: 4 } } });
  expect(free.summary.items[0].prompt).toContain('+Be terse.');
  await replay(office, { withModel: true });
  expect(model.requests.length).toBe(asked);

  const { summary, cost } = await replay(office, { edits, withModel: true });
  expect(draftsOf(summary)).toEqual([-3, -1, 0].map((offset) => [day(offset), 'changed', "The model's prose"]));
  expect(summary.items[0].drafts[0].patch).toContain('+Receivables are $1,200');
  expect([cost.spent.calls, model.requests.length - asked, LIMITS.callsPerDraft]).toEqual([6, 6, MOST_CALLS]);
  expect(cost.spent.dollars).toBeGreaterThan(0);
  expect(model.requests.map(({ raw }) => raw).join()).not.toContain('Fernhill');
  expect((await office.list('/runs')).length).toBe(5);
});

test('a skill and a model are tried on past tasks as they then stood, and nothing reaches the board', async () => {
  const teams = await openTeams();
  const { id } = teams.product.employee;
  const upload = { teamId: teams.product.id, employeeId: null, name: 'guide.csv', declaredType: null };
  const guide = await queueUpload(teams.scope, { ...upload, content: Buffer.from('Rule') });
  const passages = [{ page: 1, sheet: null, scanned: false, text: 'Withdrawn since' }];
  await settleFile(teams.scope, guide, { status: 'extracted', reason: null, kind: 'csv', passages });
  await teams.ask(`PUT /employees/${id}/documents`, { documentIds: [guide.id] });
  const task = await teams.assign({ body: 'As first written.' });
  await teams.decide(await teams.held(task));
  await teams.idle();
  await teams.patch(task, { body: 'Rewritten since.' });
  expect(teams.model.requests.at(-1).text).toContain('Withdrawn since');
  await teams.ask(`PUT /employees/${id}/documents`, { documentIds: [] });
  const [rows, asked] = [await realRows(teams), teams.model.requests.length];
  expect((await replay(teams, { withModel: true }, id)).summary).toMatchObject({ tasks: 1, items: [] });

  teams.model.always((request) =>
    request.text.includes('Mind the auditors')
      ? replies.spec({ goal: 'Auditors can trace each file.' })
      : teamReply(request),
  );
  const text = '---\nname: Audit\nversion: 1.0.0\ndescription: For audits.\ninputs: [spec]\n---\nMind the auditors.\n';
  const { summary } = await replay(teams, { skill: { id: 'audit', files: { 'SKILL.md': text } }, withModel: true }, id);
  expect(summary.items).toMatchObject([
    {
      title: `#${task.number} Customers want CSV export`,
      notes: [expect.stringMatching(/^It would use .*Audit/)],
      drafts: [{ change: 'changed', patch: expect.stringContaining('+Auditors can trace each file.') }],
    },
  ]);
  const prompts = teams.model.requests.slice(asked).map((request) => request.text);
  expect(prompts).toEqual([0, 1].map(() => expect.stringContaining('As first written.')));
  expect(prompts.join()).not.toMatch(/Rewritten since|Withdrawn since|Choose the columns/);

  const other = await startFakeModel({ reply: () => ({ status: 401 }) });
  onTestFinished(other.close);
  const { id: reasoning } = await teams.ask('POST /models', { name: 'Other', ...other.setup });
  const request = { body: { models: { reasoning }, withModel: true } };
  expect((await teams.call(`POST /api/v1/employees/${id}/replays`, request)).body.detail).toContain('allowlist');
  expect(await realRows(teams)).toEqual(rows);

  await teams.ask(`PUT /models/${reasoning}/signature`, { retention: 'self_hosted' });
  const refused = (await replay(teams, request.body, id)).summary;
  expect(refused).toMatchObject({ counts: NOTHING, rewritable: 1, rewritten: 0 });
  expect(refused.items[0].notes).toEqual([
    'It would be written by Other instead of Scripted.',
    expect.stringMatching(/^With the change, no model answered/),
  ]);
});

test('it keeps to its month, refuses a bad change and a fourth at once, and the kill switch ends it', async () => {
  const office = await open({ contacts: [] });
  for (const offset of [-31, -30, 0]) await office.run(day(offset));
  expect((await replay(office, {})).summary).toMatchObject({ days: 2, from: day(-30), to: day() });
  const start = (edits) => office.call(`POST /api/v1/employees/${office.employeeId}/replays`, { body: { edits } });
  const bad = await start({ rules: { owed: { ...OWED, when: 'ar_totl > 1' } } });
  expect([bad.status, bad.body.detail]).toEqual([400, expect.stringMatching(/^escalation\.yaml:\d+: .*ar_totl/)]);

  const started = [];
  await withoutWorker(async () => {
    for (const persona of ['A', 'A', 'B', 'C', 'D']) started.push(await start({ persona }));
    await office.ask('PUT /kill-switch', { halted: true });
  });
  expect(started.map(({ status }) => status)).toEqual([202, 202, 202, 202, 429]);
  expect(started[1].body.id).toBe(started[0].body.id);
  const stopped = await ended(office, started[0].body);
  expect(stopped).toMatchObject({ status: 'failed', summary: null, problem: expect.stringMatching(/kill switch/i) });
});
