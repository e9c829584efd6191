import { stripVTControlCharacters } from 'node:util';
import { ATTACHMENT_LIMITS } from '../../../domain/attachments/limits.js';
import type { TextPart } from '../../../domain/attachments/text.js';
import { refuse, refuseRow, SAVE_AS_UTF8 } from '../../sources/exports/refusal.js';
import { csvTables } from '../../sources/exports/tables/csv.js';
import type { Table } from '../../sources/exports/tables/table.js';
import { xlsxTables } from '../../sources/exports/tables/xlsx.js';
import { type Parser, reportProgress, withinTextLimit } from './parser.js';

const MARKUP_OR_SCRIPT = /^\s*(<(!doctype|\?xml|\?php|html|head|body|script|svg|table)\b|#!\/|\{\\rtf)/i;
/** A first line that tells Excel the delimiter. */
const EXCEL_HINT = /^sep=.?$/i;

async function breathe(): Promise<void> {
  reportProgress();
}

/** A line for each row. An empty cell keeps its place, so that a value stays under its heading. */
async function textOf(table: Table): Promise<string> {
  const lines: string[] = [];
  await table.scan(({ cells, line }) => {
    // What is left of a colour code would stick to the name after it.
    const values = cells.map((cell) => stripVTControlCharacters(String(cell)).replace(/\s+/g, ' ').trim());
    const text = values.slice(0, values.findLastIndex(Boolean) + 1).join(' | ');
    if (line === 1 && EXCEL_HINT.test(text)) return;
    // A name with a letter missing might not be known to the redactor.
    if (table.delimiter && text.includes('\ufffd'))
      refuseRow(line, `characters were lost, as the file's encoding is not UTF-8. ${SAVE_AS_UTF8}`);
    lines.push(withinTextLimit(text));
  });
  return lines.join('\n');
}

export const readCsv: Parser = async (bytes) => {
  const [table] = (await csvTables('', bytes, breathe)) as [Table];
  const head = stripVTControlCharacters(table.head.map(({ cells }) => cells.join(' ')).join(' '));
  if (MARKUP_OR_SCRIPT.test(head) || head.split(/(?!\s)\p{Cc}/u).length > head.length / 50 + 2)
    refuse('It is mislabelled: it is said to be a CSV file, but its content is not.');
  return { pages: [{ page: 1, sheet: null, scanned: false, text: await textOf(table) }], note: null };
};

export const readWorkbook: Parser = async (bytes) => {
  const tables = await xlsxTables('', bytes, breathe);
  if (tables.length > ATTACHMENT_LIMITS.pages)
    refuse(`It has over ${ATTACHMENT_LIMITS.pages} sheets, which is the limit.`);
  const pages: TextPart[] = [];
  for (const table of tables)
    pages.push({ page: pages.length + 1, sheet: table.sheet ?? null, scanned: false, text: await textOf(table) });
  return { pages, note: null };
};
