import { addDays, formatDate } from '../calendar.js';
import { type Dataset, sourceOf } from '../metrics/dataset.js';
import { isLive } from '../metrics/views/budget.js';
import { GRACE_DAYS } from '../metrics/views/time-coverage.js';
import type { DataNote } from '../records.js';
import { listed } from '../report/words.js';
import { type Review, reads } from './review.js';

/** Jira can stop an export here without saying so. */
const JIRA_PAGE_ISSUES = 1000;

/** Fewer entries than this may well all be billable. */
const MANY_ENTRIES = 100;

function fullJiraPages({ files }: Dataset): DataNote[] {
  const pages = files.filter(({ kind, status }) => kind === 'issue' && status === 'used');
  if (pages.some(({ records }) => records !== JIRA_PAGE_ISSUES)) return [];
  const message = `It has exactly ${JIRA_PAGE_ISSUES} issues, which is where Jira can stop an export, so the counts may be too low. Export the rest beside it, or search for unresolved issues only.`;
  return pages.slice(-1).map(({ name }) => ({ source: name, message }));
}

function onlyBillable(data: Dataset): DataNote[] {
  const entries = data.records.time ?? [];
  if (entries.length < MANY_ENTRIES || !entries.every(({ billable }) => billable)) return [];
  const message =
    'Every entry is billable. If the export was filtered that way, the billable share is too high and timesheets only look incomplete. Export all entries.';
  return [{ source: sourceOf(data, 'time'), message }];
}

/** Projects with no start date that were already under way when the time entries begin. */
function undatedProjects(data: Dataset): DataNote[] {
  const from = data.coverage.time?.spans[0]?.from;
  const undated = data.records.budget?.filter(
    (budget) => !budget.start && !budget.monthly && isLive(budget, data.date),
  );
  if (!from || !undated?.length) return [];
  const until = addDays(from, GRACE_DAYS);
  const early = new Set(
    data.records.time?.flatMap(({ date, project }) => (project && date <= until ? data.name('project', project) : [])),
  );
  const names = undated.map(({ project }) => data.name('project', project)).filter((name) => early.has(name));
  if (names.length === 0) return [];
  const message = `It gives no start date for ${listed(names)}. Any work before ${formatDate(from)}, when the time entries begin, is missing from burn. Fill in Start date.`;
  return [{ source: sourceOf(data, 'budget'), message }];
}

/** Files that read cleanly, but show signs of being only part of the whole. */
export function shortExports(review: Review): DataNote[] {
  const { data } = review;
  return [
    ...(reads(review, 'issue') ? fullJiraPages(data) : []),
    ...(reads(review, 'time') ? onlyBillable(data) : []),
    ...(reads(review, 'budget') ? undatedProjects(data) : []),
  ];
}
