import { expect, test } from 'vitest';
import { readEmployeeFolder } from '../../integrations/employee-folders.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { employeeFolder } from '../support/agency.js';
import { writer } from '../support/fake-writer.js';
import { fakeModel, openDesk, says } from '../support/model-desk.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';

const offices = officesForFile();
const { served } = offices;

const AMPLE = { tokens: 1e9, dollars: 1e6 };
const PRICES = { inputPrice: 3, outputPrice: 15 };

/** Bills the most that a request allows, and keeps its own account. */
async function dearModel(answer) {
  const billed = { tokens: 0, dollars: 0 };
  const fake = await fakeModel({
    reply(request) {
      const [input, output] = [Buffer.byteLength(request.raw), request.body.max_tokens];
      billed.tokens += input + output;
      billed.dollars += (input * PRICES.inputPrice + output * PRICES.outputPrice) / 1e6;
      const reply = answer(request);
      const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
      return { ...(typeof reply === 'string' ? { text: reply } : reply), usage };
    },
  });
  return { ...fake, billed };
}

test('twenty runs at once stay under the cap, and those that it stops are written from the template', async () => {
  const office = await offices.open({ contacts: [] });
  const model = await dearModel(writer());
  await office.connectModel(model, { options: PRICES });
  await office.run();
  const oneRun = model.billed.dollars;
  const cap = 6.5 * oneRun;
  await office.ask('PATCH /budgets', { day: { ...AMPLE, dollars: cap } });

  const { db, keyring } = served;
  const scope = {
    db,
    keyring,
    organizationId: office.organization.id,
    actor: { type: 'user', userId: office.owner.id },
  } as const;
  const pack = await readEmployeeFolder(employeeFolder());
  const hired = [];
  for (let n = 0; n < 20; n++) hired.push(await applyPack(scope, { slug: `analyst-${n}`, pack, origin: 'custom' }));
  const runs = await Promise.all(hired.map(({ id }) => office.ask(`POST /employees/${id}/runs`, { date: day() })));
  const where = { runId: { in: runs.map(({ id }) => id) }, finishedAt: { not: null } };
  await until(async () => (await db.runRevision.count({ where })) === 20, 160_000);

  expect(model.billed.dollars).toBeLessThanOrEqual(cap);
  expect(model.billed.dollars).toBeGreaterThan(cap - oneRun);
  const ended = await db.runRevision.findMany({ where });
  expect(new Set(ended.map(({ status, writer }) => `${status} ${writer}`))).toEqual(
    new Set(['completed model', 'completed template']),
  );
  expect((await office.ask('GET /costs')).today).toMatchObject({
    calls: model.requests.length,
    tokens: model.billed.tokens,
    dollars: expect.closeTo(model.billed.dollars, 6),
  });
  const alerts = (await office.list('/inbox')).filter(({ alert }) => alert?.kind === 'budget_spent');
  expect(alerts).toHaveLength(1);
});

test.each(['run', 'employee', 'day'].flatMap((scope) => ['tokens', 'dollars'].map((unit) => [scope, unit])))(
  'of twenty calls that are under way together, as many go as the %s budget has %s for',
  async (scope, unit) => {
    let hold = false;
    const [model, desk] = await Promise.all([dearModel(() => ({ text: 'OK', hold })), openDesk(served)]);
    await desk.connect(model, { options: PRICES });
    await desk.ask(says('Hello.'));
    const cap = Math.ceil(model.billed[unit] * 4.5 * (unit === 'tokens' ? 1 : 1e6)) / (unit === 'tokens' ? 1 : 1e6);
    await desk.api('PATCH /budgets', { [scope]: { ...AMPLE, [unit]: cap } });

    hold = true;
    const runs = [];
    for (let n = 0; n < 20; n++) runs.push(scope === 'run' ? desk : await desk.newRun());
    let refused = 0;
    const asked = runs.map((run, n) => run.ask(says('Hello.', { key: `${n}` })).finally(() => refused++));
    await until(() => refused + model.holding() === 20);
    expect(model.holding()).toBe(3);
    model.release();
    await Promise.all(asked);
    expect(model.billed[unit]).toBeLessThanOrEqual(cap);
  },
);

test('a call is settled at what it used, a refused one at nothing, and the costs add up by step and model', async () => {
  const [fake, desk] = await Promise.all([fakeModel(), openDesk(served)]);
  await desk.connect(fake, { options: { ...PRICES, cachedInputPrice: 1 } });
  const usage = { prompt_tokens: 300, completion_tokens: 20, total_tokens: 320 };
  const cached = { ...usage, prompt_tokens_details: { cached_tokens: 200 } };
  fake.script({ text: 'OK', usage }, { status: 429 }, { text: 'OK', usage: cached });
  for (const request of [says('a'), says('b'), says('c', { step: 'insight' })]) await desk.ask(request);
  expect(await desk.api('GET /costs')).toMatchObject({
    runLimit: { tokens: 3_000_000, dollars: 10 },
    employees: [{ name: desk.employee.name, today: { calls: 3, tokens: 640, dollars: 0.002 } }],
    steps: [
      { name: 'report', calls: 2, tokens: 320, dollars: 0.0012 },
      { name: 'insight', calls: 1, tokens: 320, dollars: 0.0008 },
    ],
    models: [{ name: 'Model 1 · fake-model', dollars: 0.002, unpricedTokens: 0 }],
  });
});

test("an employee's own budget takes the common one's place, and raising it clears the alert", async () => {
  const [fake, desk] = await Promise.all([fakeModel(), openDesk(served)]);
  await desk.connect(fake);
  await desk.api('PATCH /budgets', { employees: { [desk.employee.id]: { tokens: 50, dollars: 1 } } });
  const reason = "The employee's daily budget of 50 tokens has no room for another model call.";
  expect(await desk.ask(says('a'))).toEqual({ outcome: 'unanswered', reason, mayPass: true });
  expect([fake.requests, await desk.alerts()]).toMatchObject([[], [{ kind: 'budget_spent' }]]);
  await desk.api('PATCH /budgets', { employees: {} });
  expect([await desk.ask(says('a')), await desk.alerts()]).toMatchObject([{ outcome: 'answered' }, []]);
});
