import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../settings.js';
import { type CommandOptions, spawnProgram } from '../support/command.js';
import { pdf, scan } from '../support/documents.js';
import { workbook } from '../support/workbook.js';

async function run(program: string, args: string[], options?: CommandOptions) {
  const { code, stdout, stderr } = await spawnProgram(program, args, options).exited;
  expect(code, stderr).toBe(0);
  return stdout.trim();
}

async function tarball(folder: string) {
  return join(folder, await run('npm', ['pack', '--silent', '--pack-destination', folder]));
}

async function gitUrl() {
  return `git+${pathToFileURL(packageRoot)}#${await run('git', ['rev-parse', 'HEAD'])}`;
}

test.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])('installed from %s outside the checkout, cadre analyzes a folder and reads attachments', async (_, source) => {
  const cwd = mkdtempSync(join(tmpdir(), 'cadre package '));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  await run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', await source(cwd)], { cwd });

  const args = ['analyze', join(packageRoot, 'test/fixtures/agency'), '--date', '2026-12-15', '--json'];
  const result = JSON.parse(
    await run(join(cwd, 'node_modules/.bin/cadre'), args, { cwd, env: { CADRE_HOME: 'home' } }),
  );
  expect(result.status).toBe('completed');
  expect(result.kpis).toContainEqual(expect.objectContaining({ key: 'cash', value: 404511.54 }));

  // The sandbox must be able to read the parsers and their data where npm has put them.
  const files = {
    'scan.pdf': pdf([{ picture: await scan('Paid in full') }]),
    'book.xlsx': workbook([{ name: 'Q4', rows: [['Paid in full']] }]),
  };
  for (const [name, bytes] of Object.entries(files)) {
    writeFileSync(join(cwd, name), bytes);
    expect(await run(join(cwd, 'node_modules/.bin/cadre'), ['extract', name], { cwd })).toBe('Paid in full');
  }
});
