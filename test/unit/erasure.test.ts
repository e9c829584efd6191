import fc from 'fast-check';
import { expect, test } from 'vitest';
import { standInFor } from '../../domain/care/erasure.js';
import { personSchema } from '../../domain/care/schemas.js';
import { namesAround, replacerOf, rewriteJson } from '../../domain/care/traces.js';
import { escapeMarkdown, linkName } from '../../domain/report/markdown.js';

const erase = replacerOf({ names: ["Lucía O'Neil", 'Will', '山田太郎'], email: 'lu@example.com' }, 'X-A');

test.each([
  ["Ask Lucía O'Neil.", 'Ask X-A.'],
  ['LUCIA O’NEIL and Luci\u0301a  ONeil', 'X-A and X-A'],
  ["O'Neil, Lucía", 'X-A'],
  ["Lucia_O'Neil_CV.pdf", 'X-A_CV.pdf'],
  ["lucía o'neil/2026-12-01", 'x-a/2026-12-01'],
  ['(fact:hours/Luc%C3%ADa%20O%27Neil@1)', '(fact:hours/X-A@1)'],
  [String.raw`"Hello\nLucía\nO'Neil"`, String.raw`"Hello\nX-A"`],
  ['Will will, and @Will. Willow', 'X-A will, and @X-A. Willow'],
  ['昨日山田太郎さんが', '昨日X-Aさんが'],
  ['<LU@example.com>.', '<x-a@erased.invalid>.'],
])('%s', (text, erased) => expect(erase(text)).toBe(erased));

test.each(["Lucía O'Neill", 'Lucía', 'blu@example.com', 'lu@example.com.au', `${'a'.repeat(37)}-Will_`])(
  '%s is somebody or something else',
  (text) => expect(erase(text)).toBe(text),
);

test("a longer name that is somebody else's stays whole", () => {
  const names = ['Ann Lee', 'Ann'];
  const theirs = ['ANN LEE', 'Lee, Ann', 'Ann Lee (contractor)'];
  const others = ['Ann Lee-Park', 'Mary Ann Lee', 'Ann Park'];
  expect(namesAround(names, [...theirs, ...others, 'Anne Leeds'])).toEqual(others);
  const replace = replacerOf({ names, others }, 'X');
  const kept = 'Ann Lee-Park, mary ann lee/2026 and Park, Ann';
  expect(replace(`Ann Lee, ${kept}; Ann; Rosemary Ann Lee`)).toBe(`X, ${kept}; X; Rosemary X`);
  expect(replacerOf({ names: ['Mary Ann Lee', 'Ann'], others: ['Ann Lee'] }, 'X')('Mary Ann Lee')).toBe('X');
});

test('any name goes from text, Markdown, a link and JSON, which stays JSON', () => {
  const word = fc.stringMatching(/^[A-ZÉØŁ][a-zéñßøł']{1,6}[a-z]$/);
  const around = fc.string({ unit: fc.constantFrom(...' \n\t"\\.,(1') });
  fc.assert(
    fc.property(word, word, around, (first, last, before) => {
      const name = `${first} ${last}`;
      const replace = replacerOf({ names: [name] }, 'X-A');
      const forms = (text) => [escapeMarkdown(text), linkName({ key: 'k', subject: text }), `${before}\n${text}`];
      expect(rewriteJson(forms(name), replace)).toEqual(forms('X-A'));
      expect(JSON.parse(replace(JSON.stringify(forms(name))))).toEqual(forms('X-A'));
    }),
    { seed: 11, numRuns: 20 },
  );
  const tabbed = JSON.stringify('\ted Lee');
  expect(replacerOf({ names: ['Ted Lee'] }, 'X')(tabbed)).toBe(tabbed);
});

test('what is no name is refused, and stand-ins count in letters', () => {
  for (const name of ['', 'A', '12 34', 'will', 'a"b c', 'Erased-person-A', 'ada@example.com'])
    expect(personSchema.safeParse({ names: [name] }).success, name).toBe(false);
  expect([1, 26, 27].map(standInFor)).toEqual(['Erased-person-A', 'Erased-person-Z', 'Erased-person-AA']);
});
