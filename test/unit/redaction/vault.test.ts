import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createDetector } from '../../../domain/redaction/detect.js';
import { createVault, LONGEST_TEXT } from '../../../domain/redaction/vault.js';
import { named } from './masking.js';

const detect = createDetector([
  { kind: 'client', name: 'FDL', aliasOf: 'Fernhill Dental Ltd' },
  ...named('client', 'Fernhill Dental Ltd', 'Oakmere Foods', 'Oakmere Logistics'),
  ...named('project', 'Fernhill Portal'),
  ...named('person', 'Priya Natarajan'),
]);

test('forms of one name share a number, and a part that two names share has its own', () => {
  const vault = createVault(detect);
  expect(vault.mask("Did Fernhill pay Priya's invoice?", 'prose').text).toBe(
    "Did [CLIENT_1b] pay [PERSON_1b]'s invoice?",
  );
  expect(vault.mask('Fernhill Dental Ltd, FDL, Fernhill Portal, Oakmere Foods, Oakmere, Fernhill', 'names').text).toBe(
    '[CLIENT_1], [CLIENT_1c], [PROJECT_1], [CLIENT_2], [CLIENT_3], [CLIENT_1b]',
  );
  expect(vault.restore('[PERSON_1] and [CLIENT\\_1b] and \\[CLIENT_2\\]')).toEqual({
    text: 'Priya Natarajan and Fernhill and Oakmere Foods',
  });
});

test.each([
  'CLIENT_1',
  '[Client 1]',
  '[CLIENT_1',
  'CLIENT_1]',
  '[CLIENT_99]',
  '[CLIENT_1z]',
  '[client_1]',
  '[CLIENT 1]',
  '[CLIENT1]',
  '[ CLIENT_1 ]',
  '{CLIENT_1}',
  '(CLIENT\\_1)',
  'Client 1',
  'Client_1',
  '[CLIENT]',
  '[CLIENT_NAME]',
  '[COMPANY_1]',
  '[CLIENT_',
  '[CLIENT_1B]',
  '[CLIENT_01]',
])('%s is a problem that quotes no name', (written) => {
  const vault = createVault(detect);
  vault.mask('Fernhill Dental Ltd', 'prose');
  expect(vault.restore(`[CLIENT_1] and ${written} owe us`)).toEqual({ problem: expect.not.stringMatching(/Fernhill/) });
});

test('ordinary brackets and keys are no placeholders', () => {
  const text = 'See [the client](x), [1], [x], client_30d, {project_1.previous} and the Client 30 days late.';
  expect(createVault(detect).restore(text)).toEqual({ text });
});

const piece = fc.oneof(
  fc.constantFrom(
    '[',
    ']',
    '\\',
    '_',
    ' ',
    '\n',
    '1',
    '2b',
    '.',
    '@',
    '%20',
    '%C3%A9',
    '&amp;',
    '{',
    '}',
    '\u200b',
    '\ud83d',
    '😀',
  ),
  fc.constantFrom(
    'CLIENT',
    'Client',
    'client',
    'TEXT',
    'NAME_1',
    '[CLIENT_1]',
    '[TEXT_1]',
    '[PERSON_1b]',
    '\\[CLIENT\\_1\\]',
  ),
  fc.constantFrom(
    'Fernhill',
    'Dental Ltd',
    'Priya',
    'Marta',
    'a@b.io',
    '555-123-4567',
    '12 Main Street',
    'http://',
    '$&',
  ),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const text = fc.array(piece, { maxLength: 14, size: 'max' }).map((pieces) => pieces.join(''));

test('restoring is exact for any texts, also in another process', () => {
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('prose', 'names'),
      (texts, strictness) => {
        const steady = createVault(detect);
        let entries: [string, string][] = [];
        const masked = texts.map((each) => {
          const resumed = createVault(detect, JSON.parse(JSON.stringify(entries)));
          const result = resumed.mask(each, strictness);
          entries = resumed.entries();
          expect(result).toEqual(steady.mask(each, strictness));
          expect(
            result.spans.every(({ start, end }, at) => start < end && start >= (result.spans[at - 1]?.end ?? 0)),
          ).toBe(true);
          return result.text;
        });
        expect(masked.map(createVault(detect, entries).restore)).toEqual(texts.map((each) => ({ text: each })));
      },
    ),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 1000) },
  );
});

test('a text past the limit, or damaged entries, are refused', () => {
  expect(() => createVault(detect).mask('a'.repeat(LONGEST_TEXT + 1), 'prose')).toThrow(/1000000 characters at most/);
  expect(() => createVault(detect, [['CLIENT_1', 'Fernhill']])).toThrow(/damaged/);
});

test.each([
  ['The bank password is sunshine42, what is cash?', '"I cannot use sunshine42": that cannot be checked.', /sunshine/],
  ['The bank password: correcthorse what is cash?', 'Your answer then: I do not use correcthorse.', /horse/],
  ['Is SSN 078-05-1120 in the books?', 'So 078 cannot be checked. So 05-1120 cannot be checked.', /078|1120/],
  ['Call +1 415 555 0134', 'So 415 cannot be checked, nor 555, nor 0134.', /415|555|0134/],
])('what was masked in %j stays masked when it comes back bare, in another process too', (first, echo, detail) => {
  const vault = createVault(detect);
  expect(vault.mask(first, 'prose').text).not.toMatch(detail);
  const later = createVault(detect, vault.entries());
  const { text } = later.mask(echo, 'prose');
  expect(text).not.toMatch(detail);
  expect(later.restore(text)).toEqual({ text: echo });
  expect(later.mask('Cash is $415, up 555%.', 'prose').text).toBe('Cash is $415, up 555%.');
});
