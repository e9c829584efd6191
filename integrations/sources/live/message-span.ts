import { DateTime } from 'luxon';
import { addDays, earlier, type IsoDate, localDate } from '../../../domain/calendar.js';
import type { LiveQuery, SourceContext } from '../adapter.js';

export interface MessageSpan {
  from: IsoDate;
  to: IsoDate;
  /** Epoch seconds: the first instant in it, and the first after it. */
  start: number;
  end: number;
  holds(ms: number): boolean;
  dayOf(ms: number): IsoDate;
}

/** The days whose messages are read, with their edges in the organization's time zone and not the service's. */
export function messageSpan({ date, settings }: SourceContext, days: number, query?: LiveQuery): MessageSpan {
  const from = query?.span?.from ?? addDays(date, -days);
  const to = earlier(query?.span?.to ?? date, date);
  const midnight = (day: IsoDate): number => DateTime.fromISO(day, { zone: settings.timeZone }).toSeconds();
  const [start, end] = [midnight(from), midnight(addDays(to, 1))];
  const dayOf = (ms: number): IsoDate => localDate(new Date(ms), settings.timeZone);
  return { from, to, start, end, dayOf, holds: (ms) => ms >= start * 1000 && ms < end * 1000 };
}
