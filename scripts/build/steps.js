import { existsSync, readFileSync } from 'node:fs';

const node = process.execPath;
const compiled = JSON.parse(readFileSync(new URL('../../tsconfig.json', import.meta.url), 'utf8')).include;

/**
 * In order. A step runs when its `output` is missing or one of its `inputs` has changed, unless it has its own `isDone`.
 * Paths are relative to the checkout.
 */
export const steps = [
  {
    name: 'install',
    title: 'Installing dependencies (a minute or two the first time)',
    isDone: matchesLock,
    command: () => [
      ...['npm', existsSync('node_modules') ? 'install' : 'ci', '--no-save', '--include=dev', '--ignore-scripts'],
      // These undo what an outer `npm run -s` or `npm install -g` passes down.
      ...['--loglevel=warn', '--global=false', '--dry-run=false', '--prefix=.', '--no-audit', '--no-fund'],
    ],
  },
  {
    name: 'client',
    title: 'Generating the database client',
    inputs: ['prisma/schema', 'package-lock.json'],
    output: 'store/generated/client.ts',
    command: () => [node, 'node_modules/.bin/prisma', 'generate', '--no-hints', '--schema', 'prisma/schema'],
    // Prisma downloads a native engine, which `generate` does not use, unless this names some file.
    env: { PRISMA_SCHEMA_ENGINE_BINARY: node, CHECKPOINT_DISABLE: '1' },
  },
  {
    name: 'compile',
    title: 'Compiling',
    inputs: [...compiled, 'tsconfig.json', 'package-lock.json'],
    output: 'dist/settings.js',
    command: () => [node, 'node_modules/.bin/tsc', '--noCheck'],
  },
  {
    name: 'command',
    title: 'Bundling the command',
    inputs: [...compiled, 'scripts/build/bundle-command.js', 'package-lock.json'],
    output: 'dist/command/main.js',
    command: () => [node, 'scripts/build/bundle-command.js'],
  },
  {
    name: 'workflows',
    title: 'Bundling the workflows',
    inputs: ['workflows', 'domain', 'scripts/build/bundle-workflows.js', 'package-lock.json'],
    output: 'dist/workflow-bundle.js',
    command: () => [node, 'scripts/build/bundle-workflows.js'],
  },
  {
    name: 'portal',
    title: 'Building the portal',
    inputs: ['web', 'domain', 'package-lock.json'],
    output: 'dist/web/index.html',
    command: () => [node, 'node_modules/.bin/vite', 'build', 'web'],
    // A test runner's own value would give React's development build.
    env: { NODE_ENV: 'production' },
  },
];

/** npm writes its own record last, so an install that was cut short does not match. */
function matchesLock() {
  if (!existsSync('node_modules/.package-lock.json')) return false;
  const [wanted, installed] = ['package-lock.json', 'node_modules/.package-lock.json'].map(
    (file) => JSON.parse(readFileSync(file, 'utf8')).packages,
  );
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => !path || (installed[path] ? installed[path].version === version : optional),
  );
}
