import { expect, test } from 'vitest';
import { mergeFiles } from '../../web/pages/skills/merge-files.js';

const base = { 'SKILL.md': 'a\nb\nc\nd\ne\n', 'notes.md': 'n\n' };
const withText = (text: string) => ({ ...base, 'SKILL.md': text });

test('edits to different lines and files are both kept', () => {
  const mine = { 'SKILL.md': 'a\nb\nc\nd\nmine\n', 'new.md': 'x' };
  const theirs = { ...withText('theirs\nmore\nb\nc\nd\ne\n'), 'evals.yaml': 'y' };
  expect(mergeFiles(base, mine, theirs)).toEqual({
    'SKILL.md': 'theirs\nmore\nb\nc\nd\nmine\n',
    'new.md': 'x',
    'evals.yaml': 'y',
  });
});

test.each([
  ['the same line', withText('a\nb\nmine\nd\ne\n'), withText('a\nb\ntheirs\nd\ne\n')],
  ['a file that I deleted', { 'SKILL.md': base['SKILL.md'] }, { ...base, 'notes.md': 'theirs\n' }],
  ['a file that they deleted', { ...base, 'notes.md': 'n\nmine\n' }, { 'SKILL.md': base['SKILL.md'] }],
  ['a file that we both added', { ...base, 'new.md': 'mine' }, { ...base, 'new.md': 'theirs' }],
])('%s is not merged', (_, mine, theirs) => {
  expect(mergeFiles(base, mine, theirs)).toBeUndefined();
});
