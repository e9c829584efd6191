import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readEmployeeFolder } from '../../../integrations/employee-folders.js';
import { spawnCadre } from '../../support/command.js';
import { type Files, inFolder, skillFiles, writeFiles } from '../../support/skills.js';

const open = (name: string, more = '') => `---\nname: ${name}\ndescription: Keeps notes.\n${more}---\nBe kind.\n`;

function folderOf(files: Files) {
  const root = mkdtempSync(join(tmpdir(), 'cadre-skills-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return writeFiles(root, { 'outside.md': open('outside'), ...files });
}

async function check(folder: string) {
  const { code, stdout } = await spawnCadre(['skills', 'check', folder, '--json']).exited;
  return { code, ...JSON.parse(stdout) };
}

test('each fault is named with its place, and holds up no other skill', async () => {
  const root = folderOf({
    '.agents/skills/Team Notes/skill.md': open('team-notes'),
    'skills/inside/SKILL.md': open('inside'),
    'skills/inside/notes.md': { link: 'deep/../SKILL.md' },
    'skills/inside/logo.png': new Uint8Array([137, 0]),
    'skills/inside/nested/SKILL.md': open('nested'),
    'skills/aliased': { link: 'inside' },
    'skills/linked/SKILL.md': { link: '../../outside.md' },
    'skills/more/inside/SKILL.md': open('inside'),
    'skills/silent/SKILL.md': '---\nname: silent\n---\nWords.',
    'skills/wide/SKILL.md': Buffer.from(open('wide'), 'utf16le'),
    ...inFolder(skillFiles('See [the notes](../inside/notes.md).'), 'skills/pointing'),
    ...inFolder({ ...skillFiles('Fine.'), 'evals.yaml': 'cases: 3' }, 'skills/untested'),
  });
  const { code, skills, errors } = await check(root);
  expect([code, skills.map(({ name }) => name).sort()]).toEqual([1, ['inside', 'nested', 'team-notes']]);
  expect(skills[0].warnings).toEqual(['skills/inside/logo.png: It is not UTF-8 text, and is left out']);
  expect(errors.sort()).toEqual([
    'skills/aliased: It is a symbolic link, which is not followed',
    "skills/linked/SKILL.md: The symbolic link leaves the skill's folder, so it is refused",
    'skills/more/inside: The skill in skills/inside has the id "inside" already',
    "skills/pointing/SKILL.md:10: The link to ../inside/notes.md leaves the skill's folder, so it is refused",
    'skills/silent/SKILL.md:1: description: It is missing',
    expect.stringMatching(/^skills\/untested\/evals.yaml:1: /),
    'skills/wide/SKILL.md: It is not UTF-8 text',
  ]);
});

test("one skill's own folder passes, and a folder with none is no usable input", async () => {
  const root = folderOf({ 'notes/SKILL.md': open('notes'), 'empty/README.md': 'Soon.' });
  const [one, none] = await Promise.all([check(join(root, 'notes')), check(join(root, 'empty'))]);
  expect(one).toMatchObject({ code: 0, skills: [{ name: 'notes', warnings: [] }], errors: [] });
  expect(none).toEqual({ code: 2, skills: [], errors: [expect.stringContaining('No folder in it has a SKILL.md')] });
});

test("a link out of a skill is refused in an employee's folder too", async () => {
  const root = folderOf({ 'employee.yaml': 'name: Ana', 'skills/linked/SKILL.md': { link: '../../outside.md' } });
  await expect(readEmployeeFolder(root)).rejects.toThrow(
    "skills/linked/SKILL.md: A symbolic link takes it out of the skill's folder",
  );
});

test('tests under nearly the right name are refused, since they would never run', async () => {
  const root = folderOf({ 'skills/notes/SKILL.md': open('notes'), 'skills/notes/evals.yml': 'cases: []' });
  const problem = 'skills/notes/evals.yml: Tests are read from evals.yaml alone. Rename it';
  expect((await check(root)).errors).toEqual([problem]);
  await expect(readEmployeeFolder(root)).rejects.toThrow(problem);
});
