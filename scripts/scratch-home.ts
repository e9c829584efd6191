import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openServers, type Servers } from '../cli/servers/open.js';
import { closeAll } from '../cli/servers/shutdown.js';
import { readSettings } from '../settings.js';

/** Of the environment it takes only the model, so that it touches no real database and sends no message. */
export async function inScratchHome(organization: string, work: (servers: Servers) => Promise<void>): Promise<void> {
  const variables = Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(CADRE_MODEL|CADRE_EMBEDDING_|CADRE_TEMPORAL_|PATH$|XDG_CACHE_HOME$)/.test(name),
    ),
  );
  const home = mkdtempSync(join(tmpdir(), 'cadre-scratch-'));
  try {
    await work(await openServers(readSettings({ ...variables, CADRE_HOME: home, CADRE_ORG: organization })));
  } finally {
    await closeAll();
    rmSync(home, { recursive: true, force: true });
  }
}
