import { generateKeyPairSync } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { jwtVerify } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { PROVIDERS } from '../../domain/models/providers.js';
import type { FakeReply } from '../support/fake-model.js';
import { writer } from '../support/fake-writer.js';
import { listenOnLoopback } from '../support/held-replies.js';
import { CLIENT, fakeModel, openDesk, says } from '../support/model-desk.js';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';

const offices = officesForFile();
const { served } = offices;

const MODELS = { openai: 'gpt-5.6' };
const tools = [{ name: 'find', description: 'Finds.', parameters: z.object({ of: z.array(z.string()).max(3) }) }];

async function deskWith(options, connection = {}) {
  const [fake, desk] = await Promise.all([fakeModel(options), openDesk(served)]);
  return { fake, ...desk, id: await desk.connect(fake, connection) };
}

/** Asks for a tool, and then again with its result. */
async function useTool({ ask }, fake, between = async () => {}) {
  fake.script({ toolCalls: [{ name: 'find', arguments: { of: ['[CLIENT_1]'] } }] });
  const first = says(`Who is ${CLIENT}?`, { tools });
  const called = await ask(first);
  expect(called).toMatchObject({ toolCalls: [{ name: 'find', arguments: { of: [CLIENT] } }] });
  await between();
  const result = { role: 'tool', toolCallId: called.toolCalls[0].id, parts: [{ kind: 'untrusted', text: CLIENT }] };
  return ask({ ...first, key: 'second', messages: [...first.messages, { role: 'assistant', ...called }, result] });
}

test('a model of each provider writes a brief that passes the gate, at the first call', async () => {
  const office = await offices.open({ contacts: [] });
  const prefixes = new Set();
  for (const [index, flavour] of PROVIDERS.entries()) {
    const fake = await fakeModel({ flavour, model: MODELS[flavour], reply: writer() });
    const { id } = await office.connectModel(fake);
    const markCache = flavour === 'openrouter';
    if (markCache) await office.ask(`PATCH /models/${id}`, { options: { markCache } });
    await office.ask('PUT /employees/{employee}/models', { reasoning: id });
    await office.owe([['Fernhill', 1000 * (index + 2), 120]]);
    const run = await office.run();
    expect([flavour, run.status, run.results.writer]).toEqual([flavour, 'completed', 'model']);
    const calls = await office.list(`/runs/${run.id}/model-calls`);
    expect(calls.filter(({ step }) => step === 'report')).toMatchObject([{ status: 'answered' }]);
    const { request, transcript } = await office.ask(`GET /runs/${run.id}/model-calls/${calls[0].id}`);
    expect(request).toBe(fake.requests[0].raw);
    expect(transcript.map(({ title }) => title)).toEqual(['Instructions', 'Request', 'Reply']);
    const [{ text: instructions }] = transcript;
    const marked = [{ type: 'text', text: instructions, cache_control: { type: 'ephemeral' } }];
    expect(fake.requests[0].body.messages[0].content).toEqual(markCache ? marked : instructions);
    prefixes.add(instructions);
  }
  expect(prefixes.size).toBe(1);
});

test.each(PROVIDERS)('%s calls a tool with a name in it, and is given its own turn back', async (flavour) => {
  const { fake, ...desk } = await deskWith({ flavour, model: MODELS[flavour], reply: () => 'It is [CLIENT_1].' });
  expect(await useTool(desk, fake)).toMatchObject({ outcome: 'answered', text: `It is ${CLIENT}.` });
  for (const { raw, body } of fake.requests) {
    expect(raw).not.toContain('Fernhill');
    const zeroRetention = { zdr: true, data_collection: 'deny', require_parameters: true };
    expect(body.provider).toEqual(flavour === 'openrouter' ? zeroRetention : undefined);
  }
  const costs = (await desk.calls()).map(({ cost }) => cost?.toNumber());
  expect(costs).toEqual(Array(2).fill({ openrouter: 0.0045, litellm: 0.0123 }[flavour]));
});

test.each([
  ['gemini', 'openai'],
  ['openrouter', 'gemini'],
] as const)('a tool call that %s made is taken up by a fallback at %s', async (flavour, other) => {
  const { fake, ...desk } = await deskWith({ flavour });
  const fallback = await desk.connect(await fakeModel({ flavour: other, reply: () => 'Taken up.' }));
  await desk.api('PUT /employees/{employee}/models', { reasoning: desk.id, fallback });
  expect(await useTool(desk, fake, async () => fake.always({ status: 503 }))).toMatchObject({ text: 'Taken up.' });
});

test.each<[string, FakeReply, string, string, number]>([
  ['openai', { status: 429, error: { type: 'insufficient_quota' } }, 'unanswered', 'no credit', 1],
  ['openai', { status: 429, error: { code: 'rate_limit_exceeded' } }, 'unanswered', 'limiting the rate', 2],
  ['openai', { refusal: 'No.' }, 'unusable', 'declined', 2],
  ['openai', { text: '', finishReason: 'length' }, 'unusable', 'on thinking', 2],
  ['anthropic', { text: '{"late": [', finishReason: 'length' }, 'unusable', 'cut off', 2],
  ['anthropic', { json: { late: 'many' } }, 'unusable', 'late: Invalid input', 2],
  ['gemini', { status: 400, error: { message: 'API key not valid' } }, 'unanswered', 'refused the key', 1],
  ['gemini', { finishReason: 'content_filter' }, 'unusable', 'declined', 2],
  ['llama_cpp', { status: 400, error: { type: 'exceed_context_size_error' } }, 'unanswered', 'context', 2],
  ['litellm', { status: 400, error: { type: 'budget_exceeded' } }, 'unanswered', 'no credit', 1],
  ['openrouter', { status: 404, error: { message: 'None match your data policy' } }, 'unanswered', 'retention', 1],
  ['openrouter', { status: 200, body: { error: { code: 402 } } }, 'unanswered', 'no credit', 1],
  ['compatible', { status: 200, body: '<html>Sign in</html>' }, 'unanswered', 'other than a chat completion', 1],
  ['compatible', { reset: true }, 'unanswered', 'did not finish', 2],
])('%s replying %j is %s: %s', async (flavour, reply, outcome, reason, requests) => {
  const { fake, ask } = await deskWith({ flavour, reply: () => reply });
  for (const key of ['a', 'b'])
    expect(await ask(says(key, { reply: z.object({ late: z.array(z.string()) }) }))).toMatchObject({
      outcome,
      reason: expect.stringContaining(reason),
    });
  expect(fake.requests).toHaveLength(requests);
});

test('Ollama is not believed about a prompt that it cut without a word', async () => {
  const { fake, ask, api, id } = await deskWith({ flavour: 'ollama' });
  const long = 'The invoice is late. '.repeat(2000);
  const tooSmall = { outcome: 'unanswered', reason: expect.stringContaining("raise the server's context") };
  expect(await ask(says(long, { key: 'a' }))).toMatchObject(tooSmall);
  expect(fake.requests).toEqual([]);
  await api(`PATCH /models/${id}`, { options: { contextTokens: 32_000 } });
  expect(await ask(says(long, { key: 'b' }))).toMatchObject(tooSmall);
  expect(fake.requests).toHaveLength(1);
});

test("Vertex is called with a token for the service account's key, fetched once", async () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const claims: unknown[] = [];
  const google = createServer(async (request, response) => {
    claims.push((await jwtVerify(`${new URLSearchParams(await text(request)).get('assertion')}`, publicKey)).payload);
    response.end(JSON.stringify({ access_token: 'ya29.token', expires_in: 3600 }));
  });
  onTestFinished(() => void google.close().closeAllConnections());
  const key = JSON.stringify({
    client_email: 'cadre@project.example',
    private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    token_uri: `http://127.0.0.1:${await listenOnLoopback(google)}/token`,
  });
  const { ask } = await deskWith({ flavour: 'vertex', key: 'ya29.token' }, { key });
  expect([await ask(says('a')), await ask(says('b'))]).toMatchObject([{ text: 'OK' }, { text: 'OK' }]);
  expect(claims).toMatchObject([{ iss: 'cadre@project.example', scope: expect.stringContaining('cloud-platform') }]);
});

test('a call that outlasts its time limit, or meets the kill switch, is ended and stays counted', async () => {
  const { fake, api, id, newRun, ...desk } = await deskWith({ reply: () => ({ hold: true }) });
  const halted = desk.ask(says('a')).catch((error) => error);
  await until(fake.holding);
  await api('PUT /kill-switch', { halted: true });
  expect(await halted).toMatchObject({ message: expect.stringMatching(/kill switch/i) });
  await api('PUT /kill-switch', { halted: false });

  await api(`PATCH /models/${id}`, { options: { timeoutSeconds: 0.2 } });
  const slow = await newRun();
  expect(await slow.ask(says('a'))).toMatchObject({ reason: expect.stringContaining('time limit') });
  expect([...(await desk.calls()), ...(await slow.calls())]).toMatchObject(
    Array(2).fill({ status: 'failed', outputTokens: 100, estimated: true }),
  );
});
