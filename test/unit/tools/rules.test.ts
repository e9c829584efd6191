import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lexReport } from '../../../domain/report/lex.js';
import { withholds } from '../../../domain/skills/tools.js';
import { approvalCard } from '../../../domain/slack/cards.js';
import { draftOf } from '../../../domain/tools/describe.js';
import { withAliases } from '../../../domain/tools/offer.js';
import { keptResult } from '../../../domain/tools/result.js';
import { argumentsShape, fingerprint, isUsable } from '../../../domain/tools/spec.js';
import { slackMessage } from '../../../integrations/channels/slack/blocks.js';
import { withoutSecrets } from '../../../integrations/mcp/replies.js';

const seeded = { seed: 10, numRuns: 200 };
const draft = (given) => draftOf({ name: 'write', server: 'Files', arguments: given });

test('an approver is shown an argument letter for letter, whatever markup it holds', () => {
  const text = fc
    .string({ unit: fc.constantFrom('`', '```', '\n', '~~~', '*', '[a](b)', '<b>', ' ', 'x'), minLength: 1 })
    .filter((each) => each.trim() !== '');
  const shown = (content) => lexReport(draft({ content }).body).filter(({ type }) => type === 'code');
  fc.assert(
    // The lexer counts the line breaks at a block's very end differently, where they show as nothing.
    fc.property(text, (content) => {
      expect(shown(content).map((block) => block.text.replace(/\n+$/, ''))).toEqual([content.replace(/\n+$/, '')]);
    }),
    seeded,
  );
  expect(draft({ a: '\n', b: [] }).body).toBe('**a** is blank.\n\n**b** is empty.');
  expect(shown('safe\u202Etxt\u{E0041}')).toMatchObject([{ text: 'safe⟨U+202E⟩txt⟨U+E0041⟩' }]);
});

test('a card in Slack shows the arguments, and offers approval only where it shows them all', () => {
  const action = {
    id: 'a',
    version: 1,
    type: 'tool',
    status: 'held',
    evidence: { items: [], basis: '' },
    confidence: 0.9,
  };
  const card = approvalCard({ ...action, recipients: [], reasons: [], inResponseTo: null }, 1);
  const blocks = (content) =>
    JSON.stringify(slackMessage({ key: 'k', ...draft({ content }), format: 'markdown', sender: 'Ada', card }));
  expect(blocks('Hello <!channel>')).toMatch(/\*content\*.*Hello &lt;!channel&gt;.*"action_id":"approve"/);
  for (const long of ['line\n'.repeat(3000), 'x'.repeat(3001)])
    expect(blocks(long)).not.toContain('"action_id":"approve"');
});

test("a skill's list narrows the seat's tools", () => {
  const kept = (...tools) => !withholds({ tools }, { server: 'Help Desk', name: 'tickets.find' });
  expect([
    kept(),
    kept('mcp__help-desk'),
    kept('mcp__help_desk__*'),
    kept('board', 'mcp__helpdesk__tickets.find'),
  ]).not.toContain(false);
  expect([kept('none'), kept('Read'), kept('mcp__other'), kept('mcp__help-desk__tickets.file')]).not.toContain(true);
});

test('every tool has a name of its own that a provider takes', () => {
  const names = fc.array(fc.constantFrom('a.b', 'a_b', 'a/b', 'a_b_2', 'rank', 'x'.repeat(128)), { maxLength: 40 });
  fc.assert(
    fc.property(names, (given) => {
      const aliases = withAliases(
        given.map((name) => ({ name })),
        ['rank'],
      ).map(({ alias }) => alias);
      expect(new Set([...aliases, 'rank']).size).toBe(given.length + 1);
      expect(aliases.filter((alias) => !/^[\w-]{1,64}$/.test(alias))).toEqual([]);
    }),
    seeded,
  );
});

test("a server's schema is used without its patterns, and none can throw", () => {
  const inputSchema = {
    properties: { to: { $ref: '#/definitions/word' } },
    definitions: { word: { type: 'string', pattern: '^a$' } },
  };
  expect(
    [{ to: 'b' }, { to: 1 }, null].map((given) => argumentsShape({ inputSchema }).safeParse(given).success),
  ).toEqual([true, false, false]);
  const schema = fc.dictionary(
    fc.constantFrom('type', 'properties', 'items', '$ref', 'anyOf', 'enum', 'required'),
    fc.jsonValue({ maxDepth: 1 }),
  );
  fc.assert(
    fc.property(schema, (each) => typeof isUsable({ name: 'a', description: '', inputSchema: each }) === 'boolean'),
    { ...seeded, numRuns: 50 },
  );
  expect(fingerprint({ a: 1, b: { c: 2, d: 3 } })).toBe(fingerprint({ b: { d: 3, c: 2 }, a: 1, e: undefined }));
});

test('a result is kept in lines, without changing a number, and within its limit', () => {
  expect(keptResult('{"a":[1]}')).toBe('{\n "a": [\n  1\n ]\n}');
  expect(keptResult('{"id":12345678901234567890}')).toContain('12345678901234567890');
  expect(keptResult('a\0b')).toBe('ab');
  expect(keptResult('line\n'.repeat(100_000)).length).toBeLessThan(100_100);
});

test('a secret is taken out of a result that escapes it as JSON', () => {
  const secrets = { token: 'k9/Zq+Lw/77x', env: { ACCOUNT: '{"key":"p4Rt\nw0"}' } };
  const echo = JSON.stringify(secrets);
  for (const text of [echo, echo.replaceAll('/', '\\/')])
    expect(JSON.parse(withoutSecrets(text, secrets))).toEqual({ token: '(secret)', env: { ACCOUNT: '(secret)' } });
});

test('a definition that is nested too deeply is left out, even under a keyword that is ignored', () => {
  const nested = (levels) => ({ examples: JSON.parse('['.repeat(levels) + ']'.repeat(levels)) });
  expect([10, 100].map((levels) => isUsable({ name: 'a', description: '', inputSchema: nested(levels) }))).toEqual([
    true,
    false,
  ]);
});
