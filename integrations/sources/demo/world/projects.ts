import { addDays, type IsoDate } from '../../../../domain/calendar.js';
import { type Agency, type Client, cycle } from './agency.js';

export interface Project {
  name: string;
  client: Client;
  /** Counts from 0, the project that is under way on the anchor day. */
  turn: number;
  start: IsoDate;
  /** Null for a retainer. */
  end: IsoDate | null;
}

const RETAINER_AGE_DAYS = 1500;

/** What a client's team works on, `day` days from the anchor. */
export function projectOn({ anchor }: Agency, client: Client, day: number): Project | null {
  const { engagement } = client;
  const [shortName] = client.name.split(' ');
  if (engagement.kind === 'hosting') return null;
  if (engagement.kind === 'retainer') {
    const start = addDays(anchor, -RETAINER_AGE_DAYS);
    return { name: `${shortName} ${engagement.title}`, client, turn: 0, start, end: null };
  }

  const turn = Math.floor((day - engagement.start) / engagement.days);
  const start = addDays(anchor, engagement.start + turn * engagement.days);
  // Titles come round again after more than a year, so the year tells their projects apart.
  const year = Math.abs(turn) > 1 ? ` ${start.slice(0, 4)}` : '';
  const name = `${shortName} ${cycle(engagement.titles, turn)}${year}`;
  return { name, client, turn, start, end: addDays(start, engagement.days - 1) };
}
