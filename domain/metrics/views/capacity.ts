import { Decimal } from 'decimal.js';
import { daysOf, type IsoDate, within } from '../../calendar.js';
import type { Capacity, TimeOff } from '../../records.js';
import { type Dataset, sourceOf } from '../dataset.js';
import { Gap, missingSource } from '../gap.js';
import { isCovered } from './time-coverage.js';
import { defineView } from './view.js';
import { employment, hoursLeft, isOff, isScheduled } from './working-days.js';

export function unknownDelivery(data: Dataset): Gap | undefined {
  if (!data.coverage.capacity) return missingSource('capacity');
  if (!data.coverage.capacity.lacks.includes('delivery')) return undefined;
  return new Gap(
    sourceOf(data, 'capacity'),
    'It has no Delivery column. Add one, with Yes for those who do client work.',
  );
}

/** Without a time-off file nobody is off. With one that could not be read, who is off is unknown. */
function unknownTimeOff(data: Dataset): Gap | undefined {
  const refused = data.files.find(({ kind, status }) => kind === 'time_off' && status === 'skipped');
  if (!refused || data.coverage.time_off) return undefined;
  return new Gap(refused.name, 'The time off could not be read. Correct the file, or remove it.');
}

function byPerson<Row extends { person: string }>(data: Dataset, rows: Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const name = data.name('person', row.person);
    const group = groups.get(name);
    if (group) group.push(row);
    else groups.set(name, [row]);
  }
  return groups;
}

function longestRun(days: IsoDate[], holds: (day: IsoDate) => boolean): number {
  let longest = 0;
  let run = 0;
  for (const day of days) {
    run = holds(day) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

export const capacityView = defineView<Capacity>()({
  fields: ['person', 'delivery', 'has_left', 'weekly_hours', 'available_hours', 'timesheet_gap_days'],
  subjects: ['person'],
  windows: ['days', 'months'],
  open(data, period) {
    const days = daysOf(period);
    const timeOff = byPerson(data, data.records.time_off ?? []);
    const entries = byPerson(data, data.records.time?.filter(({ date }) => within(date, period)) ?? []);

    const nameOf = (row: Capacity): string => data.name('person', row.person);
    const absences = (row: Capacity): TimeOff[] => timeOff.get(nameOf(row)) ?? [];
    const employedDays = (row: Capacity): IsoDate[] => days.filter((day) => isScheduled(row, day));
    const workingDays = (row: Capacity): IsoDate[] =>
      employedDays(row).filter((day) => !isOff(row, day, absences(row)));
    function availableHours(row: Capacity): Decimal {
      const counted = absences(row).filter(({ holiday }) => holiday || !data.settings.timeOffCountsAsAvailable);
      return Decimal.sum(0, ...employedDays(row).map((day) => hoursLeft(row, day, counted)));
    }

    return {
      includes: (row) => employedDays(row).length > 0,
      fields: {
        person: nameOf,
        delivery: (row) => row.delivery,
        has_left: (row) => employment(row).to < data.date,
        weekly_hours: (row) => row.weeklyHours,
        available_hours: availableHours,
        timesheet_gap_days(row) {
          const logged = new Set(entries.get(nameOf(row))?.map(({ date }) => date));
          // Days past the end of the export say nothing about anybody's timesheet.
          return longestRun(workingDays(row), (day) => isCovered(data, day) && !logged.has(day));
        },
      },
      unknown: {
        delivery: unknownDelivery(data),
        available_hours: data.settings.timeOffCountsAsAvailable ? undefined : unknownTimeOff(data),
        timesheet_gap_days: data.coverage.time ? unknownTimeOff(data) : missingSource('time'),
      },
    };
  },
});
