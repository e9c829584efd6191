import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { type FakeModelOptions, startFakeModel } from '../support/fake-model.js';
import { CLIENT, openDesk, PERSON, says } from '../support/model-desk.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();

async function fakeModel(options?: FakeModelOptions) {
  const fake = await startFakeModel(options);
  onTestFinished(fake.close);
  return fake;
}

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
