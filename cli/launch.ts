import { readSettings, type Settings } from '../settings.js';
import { openServers, openStore, type Servers, type Store } from './servers/open.js';
import { SERVICE_DRAIN_SECONDS, treatSignalsAsSuccess } from './servers/shutdown.js';

async function launch<Opened, Module>(
  open: (settings: Settings) => Promise<Opened>,
  load: () => Promise<Module>,
  run: (module: Module, opened: Opened) => Promise<number>,
): Promise<void> {
  const opening = open(readSettings());
  // The servers are spawned first, and boot while the command's code loads.
  const [opened, module] = await Promise.all([opening, load()]);
  process.exitCode = await run(module, opened);
}

/** Runs a command that needs the database alone. */
export function withStore<Module>(
  load: () => Promise<Module>,
  run: (module: Module, store: Store) => Promise<number>,
): Promise<void> {
  return launch(openStore, load, run);
}

export function withServers<Module>(
  load: () => Promise<Module>,
  run: (module: Module, servers: Servers) => Promise<number>,
): Promise<void> {
  return launch(openServers, load, run);
}

/** Runs a command that serves until a supervisor stops it. */
export function asService<Module>(
  load: () => Promise<Module>,
  run: (module: Module, servers: Servers) => Promise<number>,
): Promise<void> {
  treatSignalsAsSuccess();
  const open = (settings: Settings): Promise<Servers> =>
    openServers({ ...settings, drainSeconds: settings.drainSeconds ?? SERVICE_DRAIN_SECONDS });
  return launch(open, load, run);
}
