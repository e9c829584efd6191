import { createHash } from 'node:crypto';

export type Role = 'worker' | 'api' | 'postgres' | 'temporal';
export type Channel = 'slack' | 'email';

export interface Kill {
  role: Role;
  /** Waits until this provider has taken a send and has not yet replied. */
  aim?: Channel;
  /** How long the supervisor leaves it dead. */
  downMs: number;
}

export interface Round {
  number: number;
  /** Before it begins. */
  gapMs: number;
  kill: Kill;
  analysis: boolean;
  handoff: boolean;
}

export type Dice = ReturnType<typeof diceOf>;

/** A throw depends on the seed and its labels alone, so it is the same in whatever order things happen. */
export function diceOf(seed: number) {
  const chance = (...labels: unknown[]) =>
    createHash('sha256')
      .update(JSON.stringify([seed, ...labels]))
      .digest()
      .readUInt32BE() /
    2 ** 32;
  return {
    chance,
    pick: <T>(choices: readonly T[], ...labels: unknown[]) => choices[Math.floor(chance(...labels) * choices.length)],
  };
}

/** Longer than a heartbeat's timeout, so that activities are handed out again while their first attempt still runs. */
const LONG_OUTAGE_MS = 17_000;
const MEAN_GAP_MS = 3000;

/** Each twenty kills are these, shuffled, so that no seed leaves a kind out. */
const DECK: (Omit<Kill, 'downMs'> & { long?: boolean })[] = [
  ...Array(6).fill({ role: 'worker' }),
  ...Array(2).fill({ role: 'worker', aim: 'slack' }),
  ...Array(2).fill({ role: 'worker', aim: 'email' }),
  ...Array(4).fill({ role: 'api' }),
  ...['postgres', 'temporal'].flatMap((role) => [{ role }, { role, long: true }]),
  { role: 'postgres', aim: 'email' },
  { role: 'temporal', aim: 'slack' },
];

export const LEAST_KILLS = DECK.length;

export function writeScript({ chance, pick }: Dice, kills: number): Round[] {
  const hands = Array.from({ length: Math.ceil(kills / DECK.length) }, (_, hand) =>
    DECK.map((card, index) => ({ ...card, hand, place: chance('place', hand, index) })).sort(
      (a, b) => a.place - b.place,
    ),
  );
  return hands
    .flat()
    .slice(0, kills)
    .map(({ role, aim, long, hand }, number) => {
      const staysDown = long && role === pick(['postgres', 'temporal', 'neither'], 'long', hand);
      const downMs = staysDown ? LONG_OUTAGE_MS : Math.round(200 + 1800 * chance('down', number));
      return {
        number,
        // One in five comes with the kill before it.
        gapMs: chance('together', number) < 0.2 ? 0 : Math.round((0.5 + 1.5 * chance('gap', number)) * MEAN_GAP_MS),
        kill: { role, aim, downMs },
        // An analysis drafts the emails that a kill can be aimed at.
        analysis: number % 5 === 0 || aim === 'email',
        handoff: number % 4 === 1,
      };
    });
}
