import { daysBetween, daysOf, formatDate, type IsoDate, isWeekday, type Span, within } from '../../calendar.js';
import { type Dataset, sourceOf } from '../dataset.js';
import { Gap, HOW_TO_SUPPLY } from '../gap.js';
import { isLive, termOf } from './budget.js';

/** Entries may begin this long after a project does without hiding any of its work. */
export const GRACE_DAYS = 7;

/** An export shows only the days on which somebody worked, so a holiday at either end is not a hole. */
const HOLIDAY_WEEKDAYS = 2;

export function isCovered(data: Dataset, day: IsoDate): boolean {
  return data.coverage.time?.spans.some((span) => within(day, span)) ?? false;
}

/** A Gap where the time exports miss the period altogether, and a caution where they miss a part of it. */
export function shortfall(data: Dataset, period: Span): Gap | string | undefined {
  const days = daysOf(period);
  const words = `${formatDate(period.from)} to ${formatDate(period.to)}`;
  const missed = days.filter((day) => !isCovered(data, day));
  if (missed.length === days.length)
    return new Gap(sourceOf(data, 'time'), `It has no entries from ${words}. ${HOW_TO_SUPPLY.time}`);
  if (missed.filter(isWeekday).length <= HOLIDAY_WEEKDAYS) return undefined;
  return `The time entries cover only part of ${words}. Export them again, for all of those days.`;
}

/** The first day of a hole of more than a week in the time exports, from a start up to their last entry. */
function firstHole(spans: Span[], start: IsoDate, date: IsoDate): Span | undefined {
  let reached = start;
  for (const { from, to } of spans) {
    if (reached < date && daysBetween(reached, from) > GRACE_DAYS) return { from: reached, to: from };
    if (to > reached) reached = to;
  }
  return undefined;
}

/** Projects whose burn would look better than it is, because some of their time is not in the exports. */
export function projectsMissingTime(data: Dataset): Map<string, Gap> {
  const source = sourceOf(data, 'time');
  const spans = data.coverage.time?.spans ?? [];
  const budgets = data.records.budget ?? [];
  const budgeted = new Set(budgets.map(({ project }) => data.name('project', project)));
  const logged = new Set<string>();
  // By project: whether any of its billable work has a price.
  const priced = new Map<string, boolean>();
  let lastStrayWork: IsoDate | undefined;
  for (const { date, project, billable, hours, amount } of data.records.time ?? []) {
    const name = project && data.name('project', project);
    if (name) logged.add(name);
    if (name && billable && hours > 0 && !priced.get(name)) priced.set(name, amount !== 0);
    if (billable !== false && !(name && budgeted.has(name)) && date > (lastStrayWork ?? '')) lastStrayWork = date;
  }

  // A service that has both links each entry to its budget, and gives all of a live budget's entries.
  const linked = data.coverage.time?.live && data.coverage.budget?.live;
  const gaps = new Map<string, Gap>();
  for (const budget of budgets.filter((each) => isLive(each, data.date))) {
    const name = data.name('project', budget.project);
    const { start } = termOf(budget, data.date);
    if (start && start >= data.date) continue;

    const hole = start && firstHole(spans, start, data.date);
    const endsBefore = start && (spans.at(-1)?.to ?? '') < start && daysBetween(start, data.date) > GRACE_DAYS;
    if (!linked && (hole || endsBefore)) {
      const missing = hole ? `before ${formatDate(hole.to)}` : 'for the latest days';
      gaps.set(name, new Gap(source, `It lacks entries ${missing}, when the work had begun. ${HOW_TO_SUPPLY.time}`));
    } else if (priced.get(name) === false) {
      const fix = "Set the project's billable rates in the time tracker, and export it again.";
      gaps.set(name, new Gap(source, `The billable hours all have an amount of zero. ${fix}`));
    } else if (!linked && logged.size === 0 && lastStrayWork) {
      gaps.set(name, new Gap(source, 'It names no projects. Export it again with the Project column.'));
    } else if (!linked && !logged.has(name) && lastStrayWork && lastStrayWork >= (budget.start ?? '')) {
      const fix =
        'If the time tracker calls it something else, confirm that: cadre alias project "THAT NAME" "BUDGET NAME".';
      gaps.set(name, new Gap(source, `No time is logged under the name in the budgets. ${fix}`));
    }
  }
  return gaps;
}
