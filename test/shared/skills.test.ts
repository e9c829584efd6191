import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../settings.js';
import { spawnCadre } from '../support/command.js';

const FOLDER = join(packageRoot, '../shared/samples/skills');

test('every published skill loads, and no link that leaves its folder is kept', async () => {
  const { code, stdout } = await spawnCadre(['skills', 'check', FOLDER, '--json']).exited;
  const { skills, errors } = JSON.parse(stdout);
  expect([code, errors]).toEqual([0, []]);
  expect(skills.map(({ id }) => id)).toEqual(readdirSync(FOLDER).sort());
  const warnings = skills.flatMap((skill) => skill.warnings).join('\n');
  expect(warnings).toMatch(/^status-report\/SKILL.md:9: The link to .* leaves the skill's folder/m);
  expect(warnings).toMatch(/^call-list\/SKILL.md:4: allowed-tools: .*never grants it/m);
  expect(warnings).toMatch(/^web\/SKILL.md:2: name: /m);
});
