import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, branchFor, fileChanges, workBranch } from '../../../domain/repositories/changes.js';
import { namesIssue } from '../../../domain/repositories/links.js';
import { withoutCommands } from '../../../domain/repositories/marks.js';
import { wikiMarkupOf } from '../../../integrations/sources/jira/wiki-markup.js';

const SEEDED = { seed: 10, numRuns: 200 };

test('any title gives a branch that employees may write to', () => {
  const isSound = (title: string, key: string) => workBranch.safeParse(branchFor(title, key)).success;
  fc.assert(fc.property(fc.string({ unit: 'grapheme', maxLength: 80 }), fc.uuid(), isSound), SEEDED);
});

test('an edit changes its passage and nothing else, whatever the replacement holds', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '$', '&', "'", '\n', 'é') });
  const edits = (before: string, after: string, replace: string) =>
    applyChanges([{ path: 'f', find: 'X', replace }], new Map([['f', `${before}X${after}`]])).get('f') ===
    before + replace + after;
  fc.assert(fc.property(text, text, text, edits), SEEDED);
});

test("edits of one file add up, and keep the file's line endings", () => {
  const edits = [
    { path: 'f', find: 'a\nb', replace: 'b\na' },
    { path: 'f', find: 'c', replace: 'c\nd' },
  ];
  expect(applyChanges(edits, new Map([['f', 'a\r\nb\r\nc']])).get('f')).toBe('b\r\na\r\nc\r\nd');
});

test.each([
  '/etc/hosts',
  'a/../../b',
  '.git/config',
  'a/.GIT/x',
  'a\\b',
  '.g\u200cit/config',
  'a\nb',
  '.github/workflows/ci.yml',
  '.GitHub/actions/x/action.yml',
  '.gitea/workflows',
  '.gitlab-ci.yml',
  'ci/azure-pipelines.yml',
  'docs/CODEOWNERS',
  '.gitmodules',
])('%j cannot be written', (path) => {
  expect(fileChanges.safeParse([{ path, content: '' }]).success).toBe(false);
});

test.each(['.gitignore', '.github/ISSUE_TEMPLATE/bug.md', 'src/workflows/order.ts', 'docs/é f.md'])(
  '%j can be written',
  (path) => {
    expect(fileChanges.safeParse([{ path, content: '' }]).success).toBe(true);
  },
);

test('no line is left that GitLab would carry out', () => {
  const text = fc.string({ unit: fc.constantFrom('/', 'merge', ' ', '\n', '\r', 'x') });
  fc.assert(
    fc.property(text, (given) => !/^\/merge( |$)/m.test(withoutCommands(given).replaceAll('\r', ''))),
    SEEDED,
  );
  expect(withoutCommands('/api/cart is slow\n// a comment')).toBe('/api/cart is slow\n// a comment');
});

test.each([
  ['Closes #12.', 'here', true],
  ['Closes #12', 'elsewhere', false],
  ['Closes #123, acme/other#12 and &#12;', 'here', false],
  ['See https://host/acme/shop/issues/12', 'elsewhere', true],
  ['See https://host/acme/shop/issues/120', 'here', false],
])('%j, at a repository %s, names the issue: %s', (text, place, expected) => {
  const issue = { kind: 'issue', place: 'here', externalId: '12', url: 'https://host/acme/shop/issues/12' } as const;
  expect(namesIssue(text, place, issue)).toBe(expected);
});

test("a story's text reaches Jira as text, with its lists", () => {
  expect(wikiMarkupOf('## Goal\n\n**Bold** [~admin] {html} !a.png!\n\n- [ ] One\n  1. Two')).toBe(
    'h2. Goal\n\n*Bold* \\[\\~admin\\] \\{html\\} \\!a.png\\!\n\n* One\n*# Two',
  );
});
