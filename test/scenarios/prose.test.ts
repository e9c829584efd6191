import { afterAll, expect, test } from 'vitest';
import { startFakeModel } from '../support/fake-model.js';
import { isReportRequest, passagesAskedFor, writer } from '../support/fake-writer.js';
import { ALLOWLIST, day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';

const offices = officesForFile();
const models = [];
afterAll(() => Promise.all(models.map((model) => model.close())));

/** Its one debt is old enough to be flagged. */
async function open(reply) {
  const office = await offices.open({
    debts: [['Fernhill Dental', 1200, 120]],
    contacts: [],
    autonomy: { routes: { brief: ['ceo.email'] }, confidence: { holdBelow: 0.55 } },
  });
  const model = await startFakeModel({ reply });
  models.push(model);
  await office.connectModel(model);
  const reports = () => model.requests.filter(isReportRequest);
  const briefs = () => office.mailTo(ALLOWLIST['ceo.email']).filter(({ subject }) => subject.includes('brief'));
  return { ...office, model, reports, briefs };
}

test('one call writes the prose, with the name masked and restored, and the same day again calls no model', async () => {
  const office = await open(writer());
  const { status, results } = await office.run();
  expect([status, results.writer]).toEqual(['completed', 'model']);
  expect(results.report).toMatch(
    /for Fernhill Dental: \[\$1,200\]\(fact:client_91_plus\/Fernhill%20Dental\)\. Look into it/,
  );
  expect(results.report).toContain('## Why these ratings\n\n- **Share of receivables over 90 days past due: red.**');
  expect(office.reports()).toHaveLength(1);
  expect(office.reports()[0].text).toContain('Write like a sharp colleague');
  expect(office.reports()[0].raw).not.toContain('Fernhill');
  await office.idle();
  expect(office.briefs()[0].text).toContain('Look into it today.');

  const calls = office.model.requests.length;
  expect((await office.run()).results.report).toBe(results.report);
  expect((await office.run(day(1))).status).toBe('unchanged');
  expect(office.model.requests).toHaveLength(calls);
});

test('a rejected passage is written again with the reasons, and the rest is kept', async () => {
  const office = await open(writer());
  office.model.always((request, index) => writer(index === 0 ? { summary: 'Receivables are $9,999.' } : {})(request));
  const { id, results } = await office.run();
  expect(results.writer).toBe('model');
  expect(results.report).not.toContain('9,999');
  expect(passagesAskedFor(office.reports()[1])).toEqual(['summary']);
  expect(office.reports()[1].text).toMatch(/rejected.*1,200/s);
  expect((await office.ask(`GET /runs/${id}`)).steps).toContainEqual(
    expect.objectContaining({ name: 'groundingGate', attempts: 2, outcome: expect.stringContaining('second try') }),
  );
});

test.each([
  ['invents a number', writer({ summary: 'Receivables are $9,999.' })],
  ['swaps two KPIs', writer({ summary: 'Receivables not yet due are {ar_total}.' })],
  ['flips a rating', writer({ ar_91_plus_share_pct: 'It is {ar_91_plus_share_pct}, which is green.' })],
  ['refuses', { refusal: 'I cannot help with that.' }],
  ['mangles a placeholder', writer({ summary: 'Call [CLIENT_77] today.' })],
])(
  'a model that %s is blocked after one retry; the flag goes out, and a person sends the template',
  async (_, reply) => {
    const office = await open(typeof reply === 'function' ? reply : () => reply);
    const { status, problems, results } = await office.run();
    expect([status, results.report]).toEqual(['blocked', null]);
    expect(problems).not.toEqual([]);
    expect(office.model.requests).toHaveLength(2);
    await office.alerted('run_blocked');
    await office.delivered((await office.actions('flag'))[0]);
    await office.idle();
    expect(office.briefs()).toEqual([]);

    const standIn = (await office.pending()).find(({ type }) => type === 'brief');
    await office.decide(standIn);
    await office.delivered(standIn);
    expect(office.briefs().map(({ text }) => text)).toEqual([expect.stringContaining('Written from a template')]);
    expect(JSON.stringify([office.mailbox.messages, office.slack.messages])).not.toMatch(
      /9,999|not yet due are|which is green|CLIENT_/,
    );
  },
);

test("a run that passes later takes the stand-in's place", async () => {
  const office = await open(() => 'Not JSON.');
  expect((await office.run()).status).toBe('blocked');
  office.model.always(writer());
  expect((await office.run()).status).toBe('completed');
  expect((await office.actions('brief')).map(({ status }) => status)).toEqual(['void', 'granted']);
});

test('when no model answers, the template writes and says so, within six calls', async () => {
  const office = await open(() => ({ status: 503 }));
  const { status, results } = await office.run();
  expect([status, results.writer]).toEqual(['completed', 'template']);
  expect(results.report).toContain('Written from a template, because no model answered.');
  expect(office.model.requests.length).toBeGreaterThan(1);
  expect(office.model.requests.length).toBeLessThanOrEqual(6);
});

test('a model with low confidence has its brief held, never dropped', async () => {
  const office = await open(writer({}, 'low'));
  await office.run();
  expect(await office.actions('brief')).toMatchObject([{ status: 'held', confidence: 0.5 }]);
});

test('a brief that is sent back is written again, with the note masked', async () => {
  const office = await open(writer({}, 'low'));
  await office.run();
  office.model.always(writer({ summary: 'Receivables are {ar_total}. Collections come first this week.' }, 'low'));
  await office.decide((await office.actions('brief'))[0], 'send_back', { note: 'Lead with chasing Fernhill.' });
  const second = await until(async () => (await office.actions('brief'))[1]);
  expect(second.draft.body).toContain('Collections come first this week.');
  expect(office.reports()[1].text).toContain('Lead with chasing');
  expect(office.reports()[1].raw).not.toContain('Fernhill');
});

test('a step that is done twice, because its reply was lost, calls the model no more', async () => {
  const office = await open((request, index) =>
    writer(index === 0 ? { summary: 'Receivables are $9,999.' } : {})(request),
  );
  let count = 0;
  const loseEveryOther = () => {
    if (count++ % 2 === 0) throw new Error('The reply was lost.');
  };
  Object.assign(offices.after, { generateReport: loseEveryOther, groundingGate: loseEveryOther });
  const { status } = await office
    .run()
    .finally(() => Object.assign(offices.after, { generateReport: null, groundingGate: null }));
  expect([status, count, office.reports().length]).toEqual(['completed', 8, 2]);
});
