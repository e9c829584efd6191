import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** Their files mock no module and undo each stub, so they can share what a process has loaded. */
const SHARING = ['unit', 'integration'];

function project(
  name: string,
  globalSetup: string[],
  timeoutMs: number,
  also: string[] = [],
): TestProjectInlineConfiguration {
  const include = [`test/${name}/**/*.test.ts`, ...also];
  return {
    // Or each key in the list of human names is compiled as an export.
    json: { namedExports: false, stringify: true },
    test: {
      name,
      include,
      globalSetup,
      isolate: !SHARING.includes(name),
      testTimeout: timeoutMs,
      hookTimeout: timeoutMs,
    },
  };
}

const servers = ['test/support/global-setup.ts'];

export default defineConfig({
  test: {
    // The default leaves a core idle, and tests spend much of their time waiting for servers.
    maxWorkers: Math.max(3, availableParallelism()),
    projects: [
      project('unit', [], 30_000),
      project('integration', servers, 120_000),
      project('shared', servers, 120_000),
      project('scenarios', servers, 180_000),
      project('crash', servers, 180_000),
      project('browser', servers, 180_000),
      project('gitea', servers, 180_000),
      project('pgvector', ['test/pgvector/global-setup.ts'], 180_000, ['test/scenarios/search/meaning.test.ts']),
      project('deploy', servers, 600_000),
      project('upgrade', servers, 600_000),
      project('package', [], 900_000),
    ],
  },
});
