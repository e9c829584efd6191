import { setTimeout as sleep } from 'node:timers/promises';
import { deliveryWorkflowId } from '../../domain/work.js';
import { until } from '../support/until.js';
import type { Attempt } from './attempts.js';
import type { Fleet } from './fleet.js';
import type { Providers } from './providers.js';
import type { Dice, Role, Round } from './script.js';

/** A machine that is slow to start processes gets a longer drill, and not one in which nothing is ever up. */
const MOST_DOWN = 3;
const AIM_PATIENCE_MS = 60_000;
/** The SDK holds its log back for a moment, to put it in order. */
const LOG_LAG_MS = 5000;
const PATIENCE_MS = 300_000;

/** A kill that came between a provider's taking a send and its reply. */
export interface Hit {
  role: Role;
  key: string;
  at: number;
}

export interface Stage {
  fleet: Fleet;
  providers: Providers;
  dice: Dice;
  attempts(): Attempt[];
  load(round: Round): Promise<unknown>;
}

/** Plays the rounds, which overlap, and ends when all that they asked is answered and all that they killed is back. */
export async function play(script: Round[], { fleet, providers, dice, attempts, load }: Stage) {
  const hits: Hit[] = [];
  const underWay: Promise<unknown>[] = [];
  const errors: unknown[] = [];
  const begin = (work: Promise<unknown>) => underWay.push(work.catch((error) => errors.push(error)));
  let down = 0;

  function senderOf(key: string) {
    const sending = attempts().findLast(({ workflowId }) => workflowId === deliveryWorkflowId(key));
    return fleet.of('worker').find((worker) => !sending?.ended && worker.pid() === sending?.pid);
  }

  async function strike({ number, kill: { role, aim, downMs } }: Round) {
    const key = aim && (await providers.nextSend(aim, AIM_PATIENCE_MS));
    const struck = key && role === 'worker' ? await until(() => senderOf(key), LOG_LAG_MS).catch(() => null) : null;
    const victim = struck ?? dice.pick(fleet.of(role), 'victim', number);
    if (key && (role === 'worker' ? struck : victim.isUp())) hits.push({ role, key, at: Date.now() });
    down++;
    while (!victim.isUp() && !(struck && victim.isAlive())) await victim.up();
    victim.kill(downMs);
    // The worker now hears that its message has gone, and has nowhere to record it.
    if (key && role !== 'worker') providers.release(aim);
    await victim.up();
    down--;
  }

  for (const round of script) {
    await sleep(round.gapMs);
    await until(() => down < MOST_DOWN || errors.length, PATIENCE_MS);
    if (errors.length > 0) throw errors[0];
    begin(load(round));
    // Late enough for the round's own work to be under way.
    begin(sleep(round.kill.aim ? 0 : 1000 * dice.chance('late', round.number)).then(() => strike(round)));
    if (round.number % 20 === 19) console.error(`${round.number + 1} of ${script.length} rounds`);
  }
  await Promise.all(underWay);
  if (errors.length > 0) throw errors[0];
  return hits;
}
