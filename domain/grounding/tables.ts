import { plainText } from './lexer/plain-text.js';
import { checkPassage, quote } from './passage.js';
import type { Setting } from './reading/readings.js';
import type { Role } from './reading/roles.js';
import { NO_TOPIC, type Topic } from './reading/topics.js';
import { isCommon } from './words/common-words.js';

interface Column {
  header: string;
  role: Role;
  /** Empty where the row says which metric is meant. */
  topic: Topic;
}

const ROLES: [RegExp, Role][] = [
  [/change|delta|Δ|trend|difference|\bvs\b.*(last|prev|prior)/i, 'change'],
  [/\bprev|prior|last (run|week|month|quarter|year|time)|before|\bwas\b/i, 'previous'],
  [/gap|\bvs\b.*target/i, 'gap'],
  [/target|goal|threshold|limit/i, 'target'],
];
const ABOUT_NEIGHBOUR = /rating|status|rag|health/i;
const PLAIN_HEADER = /^(notes?|comments?|details?|why|next steps?|what|remarks?)$/i;

function readColumns(headers: string[], setting: Setting, problems: string[]): Column[] {
  const columns: Column[] = [];
  for (const [index, cell] of headers.entries()) {
    const header = plainText(cell);
    const read = checkPassage(cell, { ...setting, frame: NO_TOPIC, carried: NO_TOPIC });
    if (/\d/.test(header)) problems.push(...read.problems);
    const rest = read.topic.isNamed
      ? header.toLowerCase().replace(read.topic.tiers[0]?.[0]?.label.toLowerCase() ?? '', '')
      : header;
    const role = ROLES.find(([pattern]) => pattern.test(rest))?.[1] ?? 'current';
    const isPlain = PLAIN_HEADER.test(header) || header.toLowerCase().split(/\s+/).every(isCommon);
    const isAboutNeighbour = !read.topic.isNamed && (role !== 'current' || ABOUT_NEIGHBOUR.test(header));
    const own = isPlain && !read.topic.isNamed ? NO_TOPIC : read.topic;
    columns.push({ header, role, topic: isAboutNeighbour ? (index > 1 && columns.at(-1)?.topic) || NO_TOPIC : own });
  }
  return columns;
}

function cellTopic(row: Topic, column: Topic): Topic {
  const owner = column.owner ?? row.owner;
  const tiers = column.isNamed ? column.tiers : row.tiers;
  // Under a metric's column, a row that names nobody known is not the organization's.
  return { tiers, owner, isOwned: column.isOwned || row.isOwned, stranger: row.stranger ?? column.stranger };
}

/** A cell's fact comes from its row's first cell and its column's header. */
export function checkTable([headers = [], ...rows]: string[][], setting: Setting): string[] {
  const problems: string[] = [];
  const columns = readColumns(headers, setting, problems);
  const hasMetricColumns = columns.slice(1).some(({ topic }) => topic.isNamed);
  for (const [first = '', ...cells] of rows) {
    const isNumbered = /^(#|no\.?|rank)$/i.test(headers[0] ?? '') && /^\d+$/.test(first);
    const name = isNumbered ? (cells[0] ?? '') : first;
    const row = checkPassage(name, setting, hasMetricColumns ? 'only' : true);
    problems.push(...row.problems);
    const isUnknown = !row.topic.isStated && !/^\W*(total|overall|all|company|everyone)/i.test(name);
    const rowTopic = isUnknown ? { ...NO_TOPIC, stranger: { raw: plainText(name), isCertain: true } } : row.topic;
    for (const [index, cell] of cells.entries()) {
      if (cell === '' || cell === '–' || (isNumbered && index === 0)) continue;
      const column = columns[index + 1] ?? { header: '', role: 'current', topic: NO_TOPIC };
      const topic = cellTopic(rowTopic, column.topic);
      const outcome = checkPassage(cell, { ...setting, frame: topic, carried: topic, usual: column.role });
      for (const problem of outcome.problems)
        problems.push(`In row ${quote(plainText(name))}, column ${quote(column.header)}, ${problem}`);
    }
  }
  return problems;
}
