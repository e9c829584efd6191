import { z } from 'zod';
import { addDays, daysBetween, type IsoDate, later } from '../../../domain/calendar.js';
import { SourceFailure } from '../../../domain/sources.js';
import { byId } from '../live/lists.js';
import type { Api } from './api.js';
import { ENTRIES, type Entry, storedEntry } from './resources.js';

/** These days feed utilization, so they are always read again, whatever the entries' stamps say. */
const FRESH_DAYS = 35;
/** A change that leaves no stamp is caught by a whole read this often. */
const WHOLE_EVERY_DAYS = 7;

export const stateSchema = z.object({ from: z.iso.date(), wholeOn: z.iso.date(), entries: z.array(storedEntry) });
export type State = z.infer<typeof stateSchema>;

/** Every entry of a day or later, those dated ahead included. */
export async function entriesFrom(api: Api, from: IsoDate): Promise<Entry[]> {
  return (await api.list(ENTRIES, { 'filter[after]': from })).filter(({ date }) => date >= from);
}

/** Null where the kept entries cannot be brought up to date. */
async function catchUp(api: Api, kept: Entry[], from: IsoDate, date: IsoDate): Promise<Entry[] | null> {
  const fresh = later(from, addDays(date, -FRESH_DAYS));
  const newest = kept.reduce((latest, { updated_at }) => later(latest, updated_at.slice(0, 10)), '');
  if (!newest) return null;
  const recent = await entriesFrom(api, fresh);
  // By Productive's clock, not ours. It cuts the filter to a date, in a zone of its own.
  const changed = await api.list(ENTRIES, { 'filter[updated_at][gt_eq]': addDays(newest, -1) });

  const pool = new Map(
    [...kept.filter((entry) => entry.date < fresh), ...recent, ...changed].map((entry) => [entry.id, entry]),
  );
  const entries = [...pool.values()].filter((entry) => entry.date >= from);
  // The pool has every older entry that exists, so a deletion shows as a surplus.
  const stated = await api.count(ENTRIES, { 'filter[after]': from, 'filter[before]': addDays(fresh, -1) });
  return stated === entries.filter((entry) => entry.date < fresh).length ? entries.sort(byId) : null;
}

export async function syncEntries(api: Api, last: State | null, from: IsoDate, date: IsoDate): Promise<State> {
  if (last && last.from <= from && Math.abs(daysBetween(last.wholeOn, date)) < WHOLE_EVERY_DAYS) {
    const entries = await catchUp(api, last.entries, from, date).catch((error: Error) => {
      // Productive takes filters with operators on some lists only.
      if (error instanceof SourceFailure && error.failure === 'refused') return null;
      throw error;
    });
    if (entries) return { from, wholeOn: last.wholeOn, entries };
  }
  return { from, wholeOn: date, entries: await entriesFrom(api, from) };
}
