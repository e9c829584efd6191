import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { CLIENT, fakeModel, openDesk, PERSON, says } from '../support/model-desk.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();

describe("the environment's model", () => {
  it('sees placeholders, is answered in names, and is not asked the same thing twice', async () => {
    const fake = await fakeModel({ reply: () => ({ json: { late: ['[CLIENT_1]'], note: null } }) });
    const desk = await openDesk(served, fake.env);
    const reply = z.object({ late: z.array(z.string()), note: z.string().optional() });
    const request = says(`${PERSON} says that ${CLIENT} is late.`, { key: 'report', reply });

    const first = await desk.ask(request);
    expect(first).toMatchObject({ outcome: 'answered', data: { late: [CLIENT] } });
    expect(await desk.ask(request)).toEqual(first);
    expect(fake.requests).toHaveLength(1);
    expect(fake.requests[0]?.text).toContain('[PERSON_1] says that [CLIENT_1] is late.');
    expect(JSON.stringify(await desk.calls())).not.toMatch(/Fernhill|Odalys|sk-fake/);
  });

  it('is not asked again once it has refused the key, and raises one alert that holds no key', async () => {
    const fake = await fakeModel();
    const desk = await openDesk(served, { ...fake.env, CADRE_MODEL_KEY: 'sk-wrong-1234567' });
    const refused = { outcome: 'unanswered', reason: 'The provider refused the key.' };
    expect([await desk.ask(says('a')), await desk.ask(says('b'))]).toEqual([refused, refused]);
    expect(fake.requests).toHaveLength(1);
    await (await desk.newRun()).ask(says('a'));
    expect(await desk.alerts()).toMatchObject([{ kind: 'model_refused' }]);
    expect(JSON.stringify([await desk.calls(), await desk.alerts()])).not.toContain('sk-wrong');
  });
});

describe('the allowlist', () => {
  it('keeps every call from a connection until somebody signs, and records who and on what terms', async () => {
    const [fake, desk] = await Promise.all([fakeModel(), openDesk(served)]);
    const id = await desk.connect(fake, { signed: false });
    expect(await desk.ask(says('a'))).toMatchObject({ outcome: 'no_model' });
    for (const slot of ['fast', 'reasoning', 'fallback'])
      await expect(desk.api('PUT /employees/{employee}/models', { [slot]: id })).rejects.toThrow(/allowlist/);
    expect(fake.requests).toEqual([]);

    await desk.api(`PUT /models/${id}/signature`, { retention: 'no_training', retentionDays: 30 });
    expect(await desk.ask(says('a'))).toMatchObject({ outcome: 'answered' });
    const { name } = (await desk.api('GET /me')).user;
    const { items } = await desk.api('GET /models');
    expect(items).toMatchObject([
      { hasKey: true, signature: { by: name, retention: 'no_training', retentionDays: 30 } },
    ]);
    const stored = await Promise.all([served.db.credential.findMany(), desk.api('GET /audit')]);
    expect(JSON.stringify([items, stored])).not.toContain(fake.key);
  });

  it('lets neither an unsigned fallback nor the default stand in, even for a call that is under way', async () => {
    const [standard, first, spare] = await Promise.all([fakeModel(), fakeModel(), fakeModel()]);
    const desk = await openDesk(served, standard.env);
    const [reasoning, fallback] = [await desk.connect(first), await desk.connect(spare)];
    await desk.api('PUT /employees/{employee}/models', { reasoning, fallback });
    first.always(async () => {
      await desk.api(`DELETE /models/${fallback}/signature`);
      return { status: 500 };
    });
    expect(await desk.ask(says('a'))).toMatchObject({
      outcome: 'unanswered',
      reason: expect.stringContaining('taken off the allowlist'),
    });
    await desk.api(`DELETE /models/${reasoning}/signature`);
    expect(await desk.ask(says('b'))).toMatchObject({ outcome: 'no_model' });
    expect([standard, first, spare].map(({ requests }) => requests.length)).toEqual([0, 1, 0]);
  });

  it('is not left by a redirect or by a new address, which gets neither the signature nor the key', async () => {
    const [signed, other] = await Promise.all([fakeModel(), fakeModel({ key: '' })]);
    const desk = await openDesk(served);
    const id = await desk.connect(signed);
    signed.always({ status: 307, headers: { location: `${other.url}/chat/completions` } });
    expect(await desk.ask(says('a'))).toMatchObject({ reason: expect.stringContaining('redirects') });

    expect(await desk.api(`PATCH /models/${id}`, { url: other.url })).toMatchObject({ signature: null, hasKey: false });
    expect(await (await desk.newRun()).ask(says('a'))).toMatchObject({ outcome: 'no_model' });
    expect(other.requests).toEqual([]);
    expect(await desk.api(`POST /models/${id}/test`)).toMatchObject({ ok: true });
    expect(other.requests[0]?.headers.authorization).toBeUndefined();
  });

  it("is one organization's own", async () => {
    const [fake, ours, theirs] = await Promise.all([fakeModel(), openDesk(served), openDesk(served)]);
    const reasoning = await theirs.connect(fake);
    await expect(ours.api('PUT /employees/{employee}/models', { reasoning })).rejects.toThrow(/allowlist/);
    expect(await ours.ask(says('a'))).toMatchObject({ outcome: 'no_model' });
  });
});

it('sends each step to its tier, and goes on with the fallback once it has stood in', async () => {
  const fakes = await Promise.all(['fast', 'reasoning', 'fallback'].map((name) => fakeModel({ reply: () => name })));
  const desk = await openDesk(served);
  const [fast, reasoning, fallback] = await Promise.all(fakes.map((fake) => desk.connect(fake)));
  await desk.api('PUT /employees/{employee}/models', { fast, reasoning, fallback });
  expect(await desk.ask(says('a', { step: 'insight' }))).toMatchObject({ text: 'fast' });
  expect(await desk.ask(says('b'))).toMatchObject({ text: 'reasoning' });

  fakes[1].script({ status: 503 });
  expect([await desk.ask(says('c')), await desk.ask(says('d'))]).toMatchObject(Array(2).fill({ text: 'fallback' }));
  expect(await (await desk.newRun()).ask(says('e'))).toMatchObject({ text: 'reasoning' });
  await expect(desk.api(`DELETE /models/${fallback}`)).rejects.toThrow(/another model first/);
});
