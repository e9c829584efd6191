import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { type Import, readModule } from './read-module.js';

const CONFIG = ['settings', 'temporal.config'];

/** What each layer may import besides itself: anything of `all`, and only the types of `types`. */
const LAYERS: Record<string, { all: string[]; types?: string[] }> = {
  cli: { all: ['api', 'activities', 'workflows', 'store', 'integrations', 'domain', ...CONFIG] },
  api: { all: ['workflows', 'store', 'integrations', 'domain', ...CONFIG] },
  activities: { all: ['store', 'integrations', 'domain', ...CONFIG] },
  store: { all: ['domain', 'settings'] },
  integrations: { all: ['domain', 'settings'] },
  workflows: { all: ['domain'], types: ['activities'] },
  web: { all: ['domain'], types: ['api'] },
  domain: { all: [] },
  settings: { all: ['domain'] },
  'temporal.config': { all: ['workflows', 'integrations', 'domain', 'settings'] },
};

export const layerNames: string[] = Object.keys(LAYERS);

/** Written to be bundled: it imports types alone. */
const API_CLIENT = 'api/client.js';
/** An API that has the full keyring does its own errands. */
const ERRANDS = 'activities/errands/';
const GATEWAY = /^integrations\/models\/gateway(\.ts$|\/)/;
const PURE_BUILTINS = /^(node:)?(crypto|buffer|util|zlib)$/;
const IO_PACKAGES = /^(@temporalio|@prisma|@hono|@slack|pg|hono|pino|nodemailer|get-port|undici)(\/|$)/;
const WORKFLOW_PACKAGES = /^@temporalio\/(workflow|common)$/;

/** The rules that one file breaks, as `path:line: rule`. `path` is relative to the checkout. */
export function findViolations(path: string, source: string): string[] {
  const { imports, globals } = readModule(path, source);
  const broken = [
    ...imports.map((entry) => ({ line: entry.line, rule: importRule(path, entry) })),
    ...globals.map(({ name, line }) => ({ line, rule: globalRule(path, name) })),
  ];
  return broken.filter(({ rule }) => rule).map(({ line, rule }) => `${path}:${line}: ${rule}`);
}

function layerOf(path: string): string {
  return path.replace(/\/.*/, '').replace(/\.[jt]s$/, '');
}

function importRule(path: string, { specifier, typesOnly }: Import): string | undefined {
  const layer = layerOf(path);
  if (specifier.startsWith('.')) {
    const file = posix.join(posix.dirname(path), specifier);
    if (layer === 'web' && file === API_CLIENT) return undefined;
    if (layer === 'api' && file.startsWith(ERRANDS)) return undefined;
    const target = layerOf(file);
    const { all = [], types = [] } = LAYERS[layer] ?? {};
    if (target === layer || target === 'package.json' || all.includes(target)) return undefined;
    if (!types.includes(target)) return `${layer} may not import ${target}`;
    return typesOnly ? undefined : `${layer} may import only types from ${target}, with \`import type\``;
  }
  if (/^openai(\/|$)/.test(specifier) && !GATEWAY.test(path)) return 'only the model gateway imports openai';
  if (/^(node:)?process$/.test(specifier)) return 'use the global `process`, so that reads of its env can be found';
  if (layer === 'domain' && (isBuiltin(specifier) ? !PURE_BUILTINS.test(specifier) : IO_PACKAGES.test(specifier))) {
    return `domain does no I/O, so it may not import ${specifier}`;
  }
  if (layer === 'workflows' && !WORKFLOW_PACKAGES.test(specifier)) return `workflows may not import ${specifier}`;
  if (layer === 'web' && isBuiltin(specifier)) return `web runs in a browser, which has no ${specifier}`;
  return undefined;
}

function globalRule(path: string, name: string): string | undefined {
  if (name === 'process.env' && path !== 'settings.ts') return 'only settings.ts reads process.env';
  return layerOf(path) === 'domain' ? `domain does no I/O, so it may not use ${name}` : undefined;
}
