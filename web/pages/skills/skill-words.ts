import { PLAN_NAMES } from '../../../domain/plans/plans.js';
import { listed } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { type ItemOf, POLL_MS } from '../../data/queries.js';
import type { Tone } from '../../ui/status.js';

export type Entry = ItemOf<'GET /api/v1/skills'>;
export type Detail = ReplyOf<'GET /api/v1/skills/{id}'>;
export type Version = NonNullable<Entry['latest']>;

export const ORIGINS: Record<Entry['origin'], string> = {
  own: 'Your own',
  folder: "From an employee's folder",
  catalogue: 'From the catalogue',
  shipped: 'Comes with Cadre',
};

export const VERSION_STATES: Record<Version['status'], [Tone, string]> = {
  testing: ['active', 'Testing'],
  live: ['good', 'In use'],
  superseded: ['neutral', 'Replaced'],
  refused: ['bad', 'Refused'],
};

export const skillPath = (id: string, tab = ''): string => `/skills/${id}${tab}`;
export const shortCommit = (commit: string): string => commit.slice(0, 7);

export function usedFor({ inputs }: Pick<Entry, 'inputs'>): string {
  return inputs.length > 0 ? `For ${listed(inputs)} tasks` : 'For tasks that fit its description';
}

export function planNeeded({ origin, minPlan }: Entry): string {
  return origin === 'own' ? 'Not in your plan' : `Needs the ${PLAN_NAMES[minPlan]} plan`;
}

/** The newest version that the repository still holds. */
export function headOf(entry: Entry | undefined): Version | null {
  return entry && !entry.removed ? entry.latest : null;
}

export function paceOf(entries: Entry[]): number {
  return entries.some((entry) => headOf(entry)?.status === 'testing') ? POLL_MS.live : POLL_MS.calm;
}
