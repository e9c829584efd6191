import { randomUUID } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { clearLeftovers } from '../../cli/servers/embedded.js';
import { openServers } from '../../cli/servers/open.js';
import { readSettings } from '../../settings.js';
import { type CommandOptions, spawnCadre } from './command.js';
import { query, TEMPLATE, withDatabaseName } from './postgres.js';

export type Deployment = ReturnType<typeof deploymentWith>;

/** Removed when the run ends. */
export function scratchFolder(prefix = 'folder-') {
  return mkdtempSync(join(inject('servers').scratch, prefix));
}

export async function createDatabase(template = TEMPLATE) {
  const { adminUrl } = inject('servers');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(adminUrl, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return withDatabaseName(adminUrl, name);
}

/** Its own home, database and task queue on the run's servers. Call `close` when done. */
export async function createDeployment(env: Record<string, string> = {}) {
  const { temporalAddress, temporalUiUrl } = inject('servers');
  const servers = { TEMPORAL_ADDRESS: temporalAddress, TEMPORAL_UI_URL: temporalUiUrl };
  return deploymentWith({ ...servers, DATABASE_URL: await createDatabase(), ...env });
}

/** A home with no outside servers unless `variables` name them, so that its commands start embedded ones. */
export function deploymentWith(variables: Record<string, string> = {}) {
  const env = { CADRE_HOME: scratchFolder('home-'), PORT: '0', CADRE_DRAIN_SECONDS: '3', ...variables } as Record<
    string,
    string
  >;
  const { PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN } = process.env;
  const settings = readSettings({ PATH, XDG_CACHE_HOME, CADRE_TEMPORAL_BIN, ...env });
  const closers: (() => Promise<unknown>)[] = [];

  /** Starts a command that keeps running. */
  function spawn(args: string[], options: CommandOptions = {}) {
    const command = spawnCadre(args, { ...options, env: { ...env, ...options.env } });
    closers.push(command.stop);
    return command;
  }

  return {
    env,
    settings,
    home: settings.home,
    spawn,
    /** Runs a command to its end. */
    cadre: (args: string[], options?: CommandOptions) => spawn(args, options).exited,
    /** Its database, Temporal client and keyring, in the test's own process. */
    async open() {
      const servers = await openServers(settings);
      closers.push(servers.close);
      return servers;
    },
    async close() {
      for (const close of closers.splice(0).reverse()) await close();
      await clearLeftovers(settings.home);
    },
  };
}
