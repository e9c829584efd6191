import type { OrganizationSettings } from '../../../domain/organization-settings.js';
import { budgetList, contactList } from './flat/clients.js';
import { titledColumns } from './flat/header.js';
import { jiraExport } from './flat/jira.js';
import { peopleList, timeOffList } from './flat/people.js';
import { mappedTracker, TIME_TRACKERS } from './flat/time-trackers.js';
import { EXPORT_LIMITS } from './limits.js';
import { recognizeReport } from './quickbooks/recognize-report.js';
import type { Recognized } from './reading.js';
import { refuse } from './refusal.js';
import type { Table } from './tables/table.js';

const BUILT_IN = [...TIME_TRACKERS, jiraExport, peopleList, timeOffList, budgetList, contactList];

/** Finds a table's layout from its first rows. The organization's own mappings come before the built-in layouts. */
export function recognize(table: Table, { timeMappings }: OrganizationSettings): Recognized | null {
  if (table.head.some(({ cells }) => cells.length > EXPORT_LIMITS.columns)) {
    refuse(`It has over ${EXPORT_LIMITS.columns} columns, which is the limit. Export fewer fields.`);
  }
  const report = recognizeReport(table);
  if (report && !report.partial) return report;
  const matchers = [...timeMappings.map(mappedTracker), ...BUILT_IN];
  let closest = report;
  for (const row of table.head) {
    const columns = titledColumns(row);
    for (const match of matchers) {
      const found = match(table, row, columns);
      if (found && !found.partial) return found;
      closest ??= found;
    }
  }
  return closest;
}
