// Plays a team's work against the model in CADRE_MODEL_URL, in a scratch home: from a request to its test plan, and more.
import { parseArgs } from 'node:util';
import { withWorker } from '../cli/servers/with-worker.js';
import { inScratchHome } from './scratch-home.js';
import { openOffice } from './team/office.js';
import { SCENES } from './team/scenes.js';
import { createWatcher } from './team/watcher.js';

const { values } = parseArgs({ options: { only: { type: 'string' }, show: { type: 'boolean' } } });
const names = values.only?.split(',') ?? Object.keys(SCENES);
if (!process.env.CADRE_MODEL_URL || names.some((name) => !Object.hasOwn(SCENES, name))) {
  const only = Object.keys(SCENES).join(',');
  console.error(`Usage: CADRE_MODEL_URL=… CADRE_MODEL=… npm run try:team -- [--only ${only}] [--show]`);
  process.exit(2);
}

await inScratchHome('default', async (servers) => {
  const office = await openOffice(servers);
  const { watch, tally } = createWatcher(office, values.show ?? false);
  await withWorker(servers, async () => {
    for (const name of names) await SCENES[name]?.(office, watch);
  });
  console.table(tally);
  if (tally['no draft'] + tally['another action'] > 0) process.exitCode = 1;
});
