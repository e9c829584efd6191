import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { closeAll } from '../../cli/servers/shutdown.js';
import { startApprovers } from './approvers.js';
import { followAttempts } from './attempts.js';
import { copyBuild } from './build.js';
import { gatherEvidence, settle } from './evidence.js';
import { startFleet } from './fleet.js';
import { findHeldWork } from './held-work.js';
import { emptyLedger } from './ledger.js';
import { createLoad } from './load.js';
import { play } from './play.js';
import { unreliableProviders } from './providers.js';
import { report } from './report.js';
import { diceOf, LEAST_KILLS, writeScript } from './script.js';
import { openWorld } from './world.js';

const between = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

const { kills, seed, withoutGuard, keep } = new Command('npm run drill --')
  .description('Kills the processes of a busy Cadre, and checks that it kept its promises')
  .option('--kills <count>', 'how many', between(LEAST_KILLS, 1000), LEAST_KILLS)
  .option('--seed <number>', 'chooses the kills, the load and the faults of the providers', between(0, 2 ** 32), 1)
  .option('--without-guard', 'remove the guard against duplicate sends from a copy of the build; the drill must fail')
  .option('--keep', 'keep the folder of a clean drill too')
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse()
  .opts();

async function drill(folder: string) {
  const [began, dice, ledger] = [Date.now(), diceOf(seed), emptyLedger()];
  console.error(`Starting a drill of ${kills} kills with seed ${seed} in ${folder}`);
  const fleet = await startFleet(folder, copyBuild(join(folder, 'build'), { withoutGuard }));
  const providers = unreliableProviders(dice);
  const world = await openWorld(fleet, providers, kills);
  const attempts = followAttempts(fleet.logs);

  console.error('Killing');
  providers.state.failing = true;
  const approvers = startApprovers(world, fleet.apiUrls, ledger);
  const load = createLoad(world, fleet.apiUrls, ledger, dice);
  const hits = await play(writeScript(dice, kills), { fleet, providers, dice, attempts, load });

  console.error('Letting work settle');
  providers.state.failing = false;
  // What is drafted as work settles is decided too, and then that settles.
  const settled = await settle(world);
  await approvers.stop();
  if (!settled || !(await settle(world))) ledger.surprises.push('Work did not settle.');

  const evidence = await gatherEvidence(world, fleet);
  const held = await findHeldWork(world.servers, fleet.lives, attempts(), hits);
  const about = { seed, withoutGuard, providerFaults: providers.state.faults, tookMs: Date.now() - began };
  const record = { ...about, ledger, evidence, lives: fleet.lives, hits, held };
  writeFileSync(join(folder, 'record.json'), JSON.stringify(record, null, 1));
  return report(record);
}

const folder = mkdtempSync(join(tmpdir(), 'cadre-drill-'));
const clean = await drill(folder).catch(console.error);
await closeAll();
if (clean && !keep) rmSync(folder, { recursive: true, maxRetries: 20 });
else console.log(`The ledger, the logs and the database are in ${folder}`);
process.exit(clean ? 0 : 1);
