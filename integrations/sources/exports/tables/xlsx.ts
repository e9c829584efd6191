import { Fault } from '../../../../domain/errors.js';
import { cleanText } from '../cells/text.js';
import { EXPORT_LIMITS } from '../limits.js';
import { EXPORT_AGAIN } from '../refusal.js';
import { type Breathe, type Cell, isBlank, type Row, type Table } from './table.js';
import { type SheetSurvey, surveyWorkbook } from './workbook-survey.js';
import { readWorkbookValues } from './workbook-values.js';

const DAY_ZERO_MS = Date.UTC(1899, 11, 30);
const DAY_ZERO_1904_MS = Date.UTC(1904, 0, 1);

/** A table for each visible sheet that holds anything. */
export async function xlsxTables(name: string, bytes: Uint8Array, breathe: Breathe): Promise<Table[]> {
  const sheets = await readSheets(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), breathe).catch((cause) => {
    if (cause instanceof Fault) throw cause;
    throw new Fault('invalid', `The workbook is cut short or damaged. ${EXPORT_AGAIN}`, { cause });
  });
  return sheets.map(({ title, rows }) => ({
    name: sheets.length > 1 ? `${name} [${cleanText(title)}]` : name,
    sheet: title,
    delimiter: null,
    head: rows.slice(0, EXPORT_LIMITS.headRows),
    scan: async (visit) => {
      for (const [index, row] of rows.entries()) {
        visit(row);
        if (index % 10_000 === 0) await breathe();
      }
    },
  }));
}

async function readSheets(bytes: Buffer, breathe: Breathe): Promise<{ title: string; rows: Row[] }[]> {
  const { surveys, inflatedBytes } = await surveyWorkbook(bytes, breathe);
  const sheets = await readWorkbookValues(bytes, inflatedBytes, breathe);
  return sheets.flatMap(({ sheet, data }) => {
    const survey = surveys.find(({ name }) => name === sheet);
    const rows = survey?.hidden ? [] : rowsOf(data, survey);
    return rows.length > 0 ? [{ title: sheet, rows }] : [];
  });
}

function rowsOf(data: unknown[][], survey: SheetSurvey | undefined): Row[] {
  for (const { row, column, value } of survey?.corrections ?? []) {
    const cells = data[row - 1] ?? [];
    if (column <= EXPORT_LIMITS.columns) cells[column - 1] = value;
    data[row - 1] = cells;
  }
  return data.flatMap((values, index) => {
    const cells = Array.from(values, toCell);
    return cells.every(isBlank) ? [] : [{ cells, line: index + 1 }];
  });
}

function toCell(value: unknown): Cell {
  // A spreadsheet keeps 15 digits, and the rest is noise.
  if (typeof value === 'number') return Number(value.toPrecision(15));
  if (value instanceof Date) return dateOrDuration(value);
  return String(value ?? '');
}

/** A duration is stored as a date just after the workbook's day zero. */
function dateOrDuration(value: Date): string {
  const ms = Math.round(value.getTime() / 1000) * 1000;
  if (Number.isNaN(ms)) return '#VALUE!';
  if (value.getUTCFullYear() > 1904) return new Date(ms).toISOString().slice(0, 10);
  const seconds = (ms - (ms >= DAY_ZERO_1904_MS ? DAY_ZERO_1904_MS : DAY_ZERO_MS)) / 1000;
  const twoDigits = (part: number): string => String(Math.floor(part)).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
}
