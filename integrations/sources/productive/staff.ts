import { Decimal } from 'decimal.js';
import { addDays, earlier, type IsoDate, localDate, within } from '../../../domain/calendar.js';
import { nameKey } from '../../../domain/names.js';
import { listed } from '../../../domain/report/words.js';
import type { Row } from '../live/lists.js';
import type { Included } from './api.js';
import { nameGiver } from './distinct-names.js';
import type { Booking, Holiday, Person } from './resources.js';

const FOREVER = '9999-12-31';
const BY_PERCENTAGE = 2;

/** A stretch of one person's employment with one working week. */
export interface Stint extends Row<'capacity'> {
  personId: string;
  calendarId: string;
}

function isStaff({ hrm_type_id, placeholder, agent }: Person): boolean {
  return hrm_type_id === 1 && !placeholder && !agent;
}

/** By id. */
export function namesOf(people: Person[]): Map<string, string> {
  const give = nameGiver();
  const ordered = [...people.filter(isStaff), ...people.filter((person) => !isStaff(person))];
  return new Map(
    ordered.map(({ id, first_name, last_name }) => [
      id,
      give(`${first_name ?? ''} ${last_name ?? ''}`.trim() || 'Unnamed'),
    ]),
  );
}

/** Productive does not say which of two alternating weeks leads. Their mean is exact over any fortnight. */
function meanWeek(hours: number[]): Decimal[] {
  return hours.slice(0, 7).map((first, day) => Decimal.add(first, hours[day + 7] ?? first).div(2));
}

export function stintsOf(people: Person[], notDelivery: string[], timeZone: string): Stint[] {
  const names = namesOf(people);
  const support = new Set(notDelivery.map(nameKey));
  return people.filter(isStaff).flatMap(({ id, email = null, availabilities, deactivated_at, archived_at }) => {
    const person = names.get(id) as string;
    const leaving = [deactivated_at, archived_at].flatMap((at) => (at ? localDate(new Date(at), timeZone) : []));
    const periods = availabilities.toSorted(([a], [b]) => a.localeCompare(b));
    return periods.flatMap(([start, until, hours, calendar], index): Stint | [] => {
      const next = periods[index + 1]?.[0];
      const end = earlier(until ?? FOREVER, next ? addDays(next, -1) : FOREVER, ...leaving);
      const week = meanWeek(hours);
      if (end < start) return [];
      return {
        personId: id,
        calendarId: `${calendar}`,
        person,
        email,
        weeklyHours: Decimal.sum(...week).toNumber(),
        dailyHours: week.join(' '),
        delivery: !support.has(nameKey(person)) && !support.has(nameKey(email ?? '')),
        start,
        end: end === FOREVER ? null : end,
      };
    });
  });
}

/** Productive has no field for who does client work, and utilization depends on it. */
export function deliveryNotes(stints: Stint[], notDelivery: string[]): string[] {
  const fix = 'in the connection, on the Sources page.';
  if (notDelivery.length === 0)
    return [
      `Everybody counts as delivery staff, so utilization may be too low. Name those who do no client work ${fix}`,
    ];
  const known = new Set(['nobody', ...stints.flatMap(({ person, email }) => [nameKey(person), nameKey(email ?? '')])]);
  const unknown = notDelivery.filter((name) => !known.has(nameKey(name)));
  return unknown.length > 0
    ? [`It has nobody called ${listed(unknown, 20)}. Correct those who do no client work ${fix}`]
    : [];
}

/** `time` and `percentage` may both be set and disagree, so the booking's own totals decide. Null is a whole day. */
function hoursPerDay({ booking_method_id, percentage, total_time, total_working_days }: Booking): number | null {
  if (booking_method_id === BY_PERCENTAGE && percentage === 100) return null;
  return total_working_days > 0 ? total_time / total_working_days / 60 : 0;
}

export function absencesOf(stints: Stint[], bookings: Booking[], included: Included): Row<'time_off'>[] {
  const names = new Map<string | null, string>(stints.map(({ personId, person }) => [personId, person]));
  return bookings.flatMap((booking) => {
    const { approved, rejected, canceled, draft, event, started_on: first, ended_on: last } = booking;
    const person = names.get(booking.person);
    // Work has no event, and remote work is still work.
    const isAbsence = event !== null && included('events', event)?.absence_type !== 'remote_work';
    if (!person || !isAbsence || !approved || rejected || canceled || draft) return [];
    return { person, first, last, hours: hoursPerDay(booking), holiday: false };
  });
}

export function holidaysOf(stints: Stint[], holidays: Holiday[]): Row<'time_off'>[] {
  const observes = ({ calendarId, start, end }: Stint, calendar: string | null, date: IsoDate): boolean =>
    calendarId === calendar && within(date, { from: start ?? date, to: end ?? date });
  return holidays.flatMap(({ date, holiday_calendar }) =>
    stints
      .filter((stint) => observes(stint, holiday_calendar, date))
      .map(({ person }) => ({ person, first: date, last: date, hours: null, holiday: true })),
  );
}
