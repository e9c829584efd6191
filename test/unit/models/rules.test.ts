import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCompletion, withoutThinking } from '../../../domain/models/completion.js';
import { modelUrl } from '../../../domain/models/connection.js';
import { requestBody } from '../../../domain/models/dialect.js';
import { readFailure } from '../../../domain/models/failures.js';
import { providerAt } from '../../../domain/models/providers.js';
import { TIERS } from '../../../domain/models/request.js';
import { chooseRoutes, ENVIRONMENT } from '../../../domain/models/routing.js';

const SEEDED = { seed: 5, numRuns: 500 };

test('whatever is assigned, only signed routes are chosen, and a seat with a model gets no other', () => {
  const id = fc.constantFrom(ENVIRONMENT, 'a', 'b', 'c');
  const routes = fc.uniqueArray(fc.record({ id, signed: fc.boolean() }), { selector: (route) => route.id });
  const assignments = fc.record({ fast: id, reasoning: id, fallback: id }, { requiredKeys: [] });
  let served = 0;
  const property = fc.property(routes, assignments, fc.constantFrom(...TIERS), (known, assignment, tier) => {
    for (const route of chooseRoutes(known, assignment, tier)) {
      served++;
      expect(route.signed).toBe(true);
      if (assignment.fast || assignment.reasoning) expect(Object.values(assignment)).toContain(route.id);
    }
  });
  fc.assert(property, SEEDED);
  expect(served).toBeGreaterThan(100);
});

test.each([
  ['https://OpenRouter.ai./api/v1', 'compatible', 'openrouter'],
  ['https://europe-west4-aiplatform.googleapis.com/v1/projects/p', undefined, 'vertex'],
  ['http://localhost:11434/v1', undefined, 'ollama'],
  ['https://notopenrouter.ai/v1', undefined, 'compatible'],
] as const)('%s, chosen as %s, is %s', (url, chosen, provider) => expect(providerAt(url, chosen)).toBe(provider));

test('an address is taken as people paste it, but not with a secret in it', () => {
  for (const url of [' http://a.example/v1/ ', 'http://a.example/v1/chat/completions'])
    expect(modelUrl.parse(url)).toBe('http://a.example/v1');
  for (const url of ['a.example/v1', 'http://me:secret@a.example', 'http://a.example/v1?key=secret'])
    expect(modelUrl.safeParse(url).success).toBe(false);
});

test.each(['<think>Hm.</think>\nYes.', 'Hm.</think>Yes.', '<thought>Hm.</thought> Yes.', 'Yes.<think>Never closed'])(
  'thinking is left out of %j',
  (text) => expect(withoutThinking(text)).toBe('Yes.'),
);

test('any JSON at all is read as a turn or as a failure', () => {
  const choices = fc.record({ choices: fc.array(fc.record({ message: fc.jsonValue() })), usage: fc.jsonValue() });
  const property = fc.property(fc.oneof(fc.jsonValue(), choices), (body) => {
    const read = readCompletion(body, 'key');
    expect('turn' in read ? read.turn.content : read.failure.kind).toBeTypeOf('string');
  });
  fc.assert(property, SEEDED);
});

test('a key that a provider echoes, whole or starred, is taken out of its words', () => {
  const message = 'Bad header "Bearer sk-abcdef123456" for sk-ab***56 here';
  expect(readFailure(400, { error: { message } }, 'sk-abcdef123456').detail).toBe(
    'Bad header "Bearer [key] for [key] here',
  );
});

test.each([
  ['llama_cpp', { maxItems: 3, items: { maxLength: 9 } }],
  ['openai', { maxItems: 3, items: {} }],
  ['anthropic', { items: {} }],
])('%s is sent the bounds that it takes', (provider, { items, ...bounds }) => {
  const notes = { type: 'array', maxItems: 3, items: { type: 'string', maxLength: 9 } };
  const shape = { type: 'object', properties: { notes }, required: ['notes'] };
  const body = requestBody({ messages: [], tools: [], shape }, { provider, model: 'any', options: {} });
  expect(body.response_format.json_schema.schema.properties.notes).toEqual({
    type: 'array',
    ...bounds,
    items: { type: 'string', ...items },
  });
});
