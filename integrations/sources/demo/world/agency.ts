import { hash } from 'node:crypto';
import type { IsoDate } from '../../../../domain/calendar.js';

export interface Person {
  /** A first and a last name. */
  name: string;
  weeklyHours: number;
  /** The codes of the clients between whom their billable time is split. None for those outside delivery. */
  clients: string[];
  /** The share of their hours that they usually bill. */
  load: number;
  part?: 'overloaded' | 'forgets timesheets';
}

export type Engagement =
  /** Fixed-fee projects of `days` each, one after another. The one with the first title starts on day `start`. */
  | { kind: 'projects'; titles: string[]; start: number; days: number }
  | { kind: 'retainer'; title: string }
  /** Invoiced, with no hours behind it. */
  | { kind: 'hosting'; monthlyFee: number };

export interface Client {
  name: string;
  /** Its Jira project's key. */
  code: string;
  hourlyRate: number;
  engagement: Engagement;
  /** The day of one invoice. The others fall on the same day of their months. */
  invoicedOn: number;
  paysAfterDays: number;
  part?: 'stops paying' | 'overruns';
}

/** All that its exports follow from. Days given as numbers count from the anchor. */
export interface Agency {
  name: string;
  domain: string;
  anchor: IsoDate;
  /** How far back an export reaches. Longer than any project, so that each one's hours are whole. */
  historyDays: number;
  people: Person[];
  clients: Client[];
}

/** What happens to those who have a part, in days from the anchor. */
export const STORY = {
  /** The earliest day on which exports are downloaded. */
  opens: -56,
  unpaidFrom: -131,
  repaysFrom: 24,
  taxDrawOn: -20,
  /** The cash in the bank on the anchor day, in months of usual costs. */
  cashCoverMonths: 2.5,
  overload: { from: -45, peak: -24, to: 24 },
  budgetSpentOn: -7,
  blockedIssues: { createdFrom: -38, createdTo: -15, freedFrom: 8 },
  unlogged: { from: -7, to: 2 },
};

/** From 0 up to 1, and always the same for the same event: no draw depends on an earlier one or on who asks. */
export function chance(...event: (string | number)[]): number {
  return Number.parseInt(hash('sha1', event.join('|')).slice(0, 8), 16) / 2 ** 32;
}

/** A factor within `spread` of 1. */
export function wobble(spread: number, ...event: (string | number)[]): number {
  return 1 + spread * (2 * chance(...event) - 1);
}

/** The item at any whole index, as if the list went on for ever both ways. */
export function cycle<Item>(items: readonly Item[], index: number): Item {
  return items.at(index % items.length) as Item;
}

/** What a client's team is planned to bill on one working day. */
export function dailyValue({ people }: Agency, { code, hourlyRate }: Client): number {
  return people
    .filter(({ clients }) => clients.includes(code))
    .reduce((sum, { weeklyHours, load, clients }) => sum + ((weeklyHours / 5) * load * hourlyRate) / clients.length, 0);
}
