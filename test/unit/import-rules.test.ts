import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findViolations } from '../../scripts/imports/rules.js';
import { packageRoot } from '../../settings.js';
import { spawnProgram } from '../support/command.js';

test.each([
  ['domain/a.ts', "import { x } from '../store/x.js';", 'domain may not import store'],
  ['domain/deep/a.ts', "import type { X } from '../../settings.js';", 'domain may not import settings'],
  ['store/a.ts', "export * from '../integrations/x.js';", 'store may not import integrations'],
  ['activities/a.ts', "await import('../cli/x.js');", 'activities may not import cli'],
  ['api/a.ts', "type X = import('../activities/x.js').X;", 'api may not import activities'],
  ['cli/a.ts', "import '../test/fake.js';", 'cli may not import test'],
  ['workflows/a.ts', "import { type X } from '../activities/x.js';", 'only types from activities'],
  ['workflows/a.ts', "import { Client } from '@temporalio/client';", 'workflows may not import @temporalio/client'],
  ['web/a.tsx', "import { app } from '../api/app.js';", 'only types from api'],
  ['activities/a.ts', "import OpenAI from 'openai';", 'only the model gateway'],
  ['cli/a.ts', 'const port = process.env.PORT;', 'only settings.ts'],
  ['cli/a.ts', "const port = globalThis.process['env'].PORT;", 'only settings.ts'],
  ['cli/a.ts', 'const { env } = process;', 'only settings.ts'],
  ['settings/variables.ts', 'const given = process.env;', 'only settings.ts'],
  ['cli/a.ts', "import { env } from 'node:process';", 'use the global'],
  ['domain/a.ts', "import { readFile } from 'node:fs/promises';", 'no I/O'],
  ['domain/a.ts', "import pg from 'pg';", 'no I/O'],
  ['domain/a.ts', 'await fetch(url);', 'no I/O'],
])('%s may not say %s', (path, source, rule) => {
  expect(findViolations(path, source)).toEqual([expect.stringContaining(rule)]);
});

test.each([
  ['workflows/a.ts', "import type * as steps from '../activities/index.js';"],
  ['web/a.tsx', "import type { App } from '../api/app.js'; export const page = <p />;"],
  ['integrations/models/gateway.ts', "import OpenAI from 'openai';"],
  ['domain/a.ts', "import { createHash } from 'node:crypto'; // Never process.env or import 'node:fs'."],
  ['settings.ts', 'const given = process.env;'],
])('%s may say %s', (path, source) => {
  expect(findViolations(path, source)).toEqual([]);
});

test('the check fails on a tree that breaks a rule, and names the line', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'cadre-imports-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, 'domain/deep'), { recursive: true });
  writeFileSync(join(cwd, 'domain/deep/a.ts'), "// Café → €\nimport '../../store/x.js';");
  const [tsx, script] = [join(packageRoot, 'node_modules/.bin/tsx'), join(packageRoot, 'scripts/check-imports.ts')];
  const { code, stdout } = await spawnProgram(tsx, [script], { cwd }).exited;
  expect(stdout).toContain('domain/deep/a.ts:2: domain may not import store');
  expect(code).toBe(1);
});
