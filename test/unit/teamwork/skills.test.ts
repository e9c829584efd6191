import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { TASK_TYPES } from '../../../domain/board/tasks.js';
import { analyzes } from '../../../domain/employee/config.js';
import { diffPacks, editPack } from '../../../domain/employee/edit-pack.js';
import { monogramOf } from '../../../domain/employee/monogram.js';
import { validatePack } from '../../../domain/employee/pack.js';
import { skillsFor, skillsOf } from '../../../domain/skills/match.js';
import { readBuiltinEmployee, readEmployeeFolder } from '../../../integrations/employee-folders.js';
import { marking } from '../redaction/masking.js';
import { analyst, owner, ownerPack, qa } from './situations.js';

const FILE = 'skills/groom-backlog/SKILL.md';
const text = ownerPack[FILE];
const withSkill = (changed: string) => validatePack({ ...ownerPack, [FILE]: changed });
const ids = (skills: { id: string }[]) => skills.map(({ id }) => id);

test.each([
  ['risk: destructive', 'risk: draft', /The risk of removal is destructive. A skill cannot lower it/],
  ['type: removal', 'type: reminder', /It must be spec, /],
  ['inputs: [review]', 'inputs: [epic]', /It must be spec, /],
  ['id: groom-backlog', 'id: groom', /name of its folder/],
  ['roles:', 'role:', /Unrecognized key/],
  ['description: Finds', 'description: Use when: it finds', /Nested mappings/],
])('a mistake in a skill (%s → %s) is named with its line', (right, wrong, message) => {
  const line = text.slice(0, text.indexOf(right)).split('\n').length;
  const read = () => withSkill(text.replace(right, wrong));
  expect(read).toThrow(`${FILE}:${line}: `);
  expect(read).toThrow(message);
});

test.each([
  ['no frontmatter', 'Just words.', /must begin with YAML frontmatter/],
  ['no version', text.replace(/version.*\n/, ''), /version: It is missing/],
  ['no instructions', text.slice(0, text.lastIndexOf('---') + 3), /Write the skill's instructions/],
  ['too much text', text + 'word '.repeat(8000), /limit of 40,000/],
])('a skill with %s is refused', (_, changed, message) => expect(() => withSkill(changed)).toThrow(message));

test('a skill reads the same however it was saved', () => {
  const typed = text
    .replace('inputs: [review]', 'inputs: review')
    .replace('{ type: write_up, risk: draft }', 'write_up');
  for (const each of [`\uFEFF${text.replaceAll('\n', '\r\n')}`, `\n${text.replaceAll('---', '---  ')}`, typed])
    expect(withSkill(each).skills).toEqual(owner.skills);
  expect(withSkill(text.replace('1.0.0', '1.10')).skills[0].version).toBe('1.10');
});

test('skills match by type of task, and only when switched on', () => {
  expect(ids(skillsFor(owner, 'spec'))).toEqual(['write-spec', 'slice-stories']);
  const narrowed = validatePack(editPack(ownerPack, { skills: ['write-spec'] }));
  expect([ids(skillsOf(narrowed)), skillsFor(narrowed, 'review')]).toEqual([['write-spec'], []]);
  expect(() => validatePack(editPack(ownerPack, { skills: ['fly'] }), [])).toThrow(
    /employee.yaml:\d+: .*"fly" is not a skill/,
  );
  expect(TASK_TYPES.filter((type) => skillsFor(qa, type).length === 0)).toEqual([]);
});

test('an edit adds no file, and a changed skill shows in the diff', () => {
  const edited = editPack(ownerPack, { name: 'Pia: lead', monogram: '007' });
  expect(Object.keys(edited).sort()).toEqual(Object.keys(ownerPack).sort());
  expect(validatePack(edited).employee).toMatchObject({ name: 'Pia: lead', monogram: '007' });
  expect(editPack(ownerPack, { skills: ids(owner.skills).reverse() })).toEqual(ownerPack);
  expect(diffPacks(ownerPack, { ...ownerPack, [FILE]: `${text}More.\n` })).toEqual([
    { file: FILE, patch: expect.stringContaining('+More.') },
  ]);
});

test('only an employee with KPIs needs a source, and half of an analyst is a missing file', async () => {
  expect([analyst, owner].map(analyzes)).toEqual([true, false]);
  const pack = await readBuiltinEmployee('ops-analyst');
  expect(() => validatePack({ ...pack, 'employee.yaml': 'name: Ana' })).toThrow(
    /employee.yaml:1: sources: .* needs at least one/,
  );
  expect(() => validatePack({ ...pack, 'scorecard.yaml': undefined })).toThrow('scorecard.yaml: The file is missing');
});

test.each([
  ['skills/plan/notes.md', 'skills/plan/SKILL.md: The file is missing'],
  ['skills/plan.md', 'A skill belongs in skills/<id>/SKILL.md'],
])('a skill saved as %s is not passed over in silence', async (file, message) => {
  const folder = mkdtempSync(join(tmpdir(), 'cadre-skill-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
  await expect(readEmployeeFolder(folder)).rejects.toThrow(message);
});

test('the redactor takes no word of the built-in skills for a name', () => {
  const mark = marking();
  const texts = [owner, qa].flatMap(({ charter, persona, skills }) => [
    charter,
    persona,
    ...skills.map(({ name, body }) => `${name}\n${body}`),
  ]);
  expect(texts.map((each) => mark(each))).toEqual(texts);
});

test('a monogram is made of whole characters', () => {
  expect(['Product Owner', 'ada', 'Émile de la Tour', '🤖', 'ßa'].map(monogramOf)).toEqual([
    'PO',
    'AD',
    'ÉT',
    '🤖',
    'SS',
  ]);
});
