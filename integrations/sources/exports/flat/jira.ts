import type { Issue } from '../../../../domain/records.js';
import type { CellReader } from '../cells/cell-reader.js';
import { required } from '../cells/column.js';
import { quote } from '../cells/text.js';
import type { Reading } from '../reading.js';
import { refuseRow } from '../refusal.js';
import type { Row, Table } from '../tables/table.js';
import { eachDataRow } from './data-rows.js';
import { flatLayout, refuseEmpty } from './flat-layout.js';
import type { Columns, Header } from './header.js';
import { withoutRepeats } from './repeats.js';

const TITLES = {
  key: ['Issue key', 'Work item key', 'Key'],
  status: ['Status'],
  summary: ['Summary'],
  type: ['Issue Type', 'Work type', 'Work item type'],
  project: ['Project name', 'Space name', 'Project'],
  category: ['Status Category'],
  resolution: ['Resolution'],
  flagged: ['Custom field (Flagged)', 'Flagged'],
  assignee: ['Assignee'],
  created: ['Created'],
  due: ['Due date', 'Due', 'Custom field (Due date)'],
};
type Field = keyof typeof TITLES;

export const jiraExport = flatLayout<Field>({
  name: 'Jira export',
  kind: 'issue',
  titles: TITLES,
  required: ['key', 'status'],
  repeats: true,
  read: readIssues,
});

/** `WEB` of `WEB-12`. */
export function projectKeyOf(issueKey: string): string {
  return issueKey.replace(/-\d+$/, '');
}

async function readIssues(table: Table, header: Header<Field>, cells: CellReader): Promise<Reading<'issue'>> {
  const { columns } = header;
  const flags = header.all.filter(({ keys }) => keys[0] === columns.flagged?.keys[0]);
  const issues: Issue[] = [];
  await eachDataRow(table, header, {}, (row) => {
    const key = required(cells.name, row, columns.key);
    if (!/^\S+-\d+$/.test(key))
      refuseRow(row.line, `${quote(key)} is not an issue key, such as WEB-12. Export the file again.`);
    issues.push({
      file: table.name,
      line: row.line,
      key,
      summary: cells.text(row, columns.summary) ?? '',
      type: cells.text(row, columns.type),
      project: cells.name(row, columns.project) ?? projectKeyOf(key),
      status: cells.name(row, columns.status) ?? '',
      done: isDone(row, columns, cells),
      flagged: flags.some((column) => !/^(no?|false|0|none|-)$/i.test(cells.text(row, column) ?? 'no')),
      assignee: cells.name(row, columns.assignee),
      created: cells.date(row, columns.created),
      due: cells.date(row, columns.due),
    });
  });
  if (issues.length === 0) refuseEmpty();
  const has = {
    due: columns.due,
    created: columns.created,
    flagged: columns.flagged,
    done: columns.category ?? columns.resolution,
  };
  const lacks = Object.entries(has).flatMap(([field, column]) => (column ? [] : [field]));
  return { ...withoutRepeats(issues, ({ key }) => key), lacks };
}

function isDone(row: Row, columns: Columns<Field>, cells: CellReader): boolean | null {
  const category = cells.text(row, columns.category) ?? 'No Category';
  if (/^(done|complete)$/i.test(category)) return true;
  if (/^(to ?do|new|in progress|indeterminate)$/i.test(category)) return false;
  // Many workflows never set a resolution, so without one the list of done statuses decides.
  if (columns.resolution)
    return /^unresolved$/i.test(cells.text(row, columns.resolution) ?? 'Unresolved') ? null : true;
  if (/^(no category|undefined)$/i.test(category)) return null;
  refuseRow(
    row.line,
    `${quote(category)} is not a status category, so the file may be cut short. Export it again, in English.`,
  );
}
