import { expect, test } from 'vitest';
import { checkDraft } from '../../domain/skills/check-draft.js';
import { diffSkillFiles } from '../../domain/skills/diff-files.js';
import { skillFiles } from '../support/skills.js';

test('a fault in the instructions does not hide one in the tests', () => {
  const files = { ...skillFiles('', { more: 'colour: red\n' }), 'evals.yaml': 'cases:\n  - id: Not an id\n' };
  const found = checkDraft('write-spec', files).map(({ file, line, blocks }) => `${file}:${line} ${blocks}`);
  expect(new Set(found)).toEqual(new Set(['SKILL.md:7 true', 'evals.yaml:2 true']));
});

test('a skill with no test, or with the version that is in use, is warned of and not blocked', () => {
  const found = checkDraft('write-spec', { 'SKILL.md': skillFiles('')['SKILL.md'] }, '2.0.0');
  expect(found).toMatchObject([
    { line: 3, blocks: false, message: expect.stringContaining('2.0.0 is in use') },
    { line: null, blocks: false, message: expect.stringContaining('no golden test') },
  ]);
});

test('a path that leaves the folder blocks the draft', () => {
  expect(checkDraft('write-spec', { ...skillFiles(''), '../notes.md': 'x' })).toMatchObject([
    { blocks: true, message: expect.stringMatching(/^The path "\.\.\/notes\.md" must stay inside/) },
  ]);
});

test('a diff ignores line endings, and shows a rewritten file whole', () => {
  expect(diffSkillFiles({ 'a.md': 'one\r\ntwo\r\n' }, { 'a.md': 'one\ntwo\n' })).toEqual([]);
  const lines = (word: string) => Array.from({ length: 3000 }, (_, index) => `${word} ${index}`).join('\n');
  const [{ patch }] = diffSkillFiles({ 'a.md': lines('old') }, { 'a.md': lines('new') });
  expect(patch.match(/^-old/gm)).toHaveLength(3000);
  expect(patch.match(/^\+new/gm)).toHaveLength(3000);
});
