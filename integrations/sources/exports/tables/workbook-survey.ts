import { promisify } from 'node:util';
import { Parser } from 'saxen';
import yauzl, { type Entry, type Options, type ZipFile } from 'yauzl';
import { EXPORT_LIMITS, megabytes } from '../limits.js';
import { refuse } from '../refusal.js';
import { type Breathe, type Cell, UNCALCULATED } from './table.js';

/** What the XLSX library leaves out: it shows hidden sheets, and reads errors and bare formulas as empty cells. */
export interface SheetSurvey {
  name: string;
  hidden: boolean;
  corrections: { row: number; column: number; value: Cell }[];
}

type Attributes = Record<string, string>;

interface SpecialCell {
  row: number;
  column: number;
  error: boolean;
  formula: string | null;
  value: string | null;
}

interface Part {
  sheets: Attributes[];
  relationships: Attributes[];
  special: SpecialCell[];
  rows: number;
  columns: number;
}

/** Goes through the whole archive under the limits, before the library inflates it in memory. */
export async function surveyWorkbook(
  bytes: Buffer,
  breathe: Breathe,
): Promise<{ surveys: SheetSurvey[]; inflatedBytes: number }> {
  const zip = await promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer)(bytes, { lazyEntries: true });
  if (zip.entryCount > EXPORT_LIMITS.workbookParts)
    refuse(`It has over ${EXPORT_LIMITS.workbookParts} parts. Save it as CSV.`);
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  // yauzl fails a stream that outgrows its stated size, so the stated sizes can be trusted.
  const inflatedBytes = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (inflatedBytes > EXPORT_LIMITS.workbookInflatedBytes) {
    refuse(
      `It unpacks to over ${megabytes(EXPORT_LIMITS.workbookInflatedBytes)}, the limit for XLSX. Export it as CSV.`,
    );
  }
  const parts = new Map<string, Part>();
  for (const entry of entries.filter(({ fileName }) => /\.(xml|rels)$/.test(fileName))) {
    parts.set(entry.fileName, await readPart((await zip.openReadStreamPromise(entry)).setEncoding('utf8'), breathe));
  }
  if ([...parts.values()].reduce((sum, part) => sum + part.rows * part.columns, 0) > EXPORT_LIMITS.workbookCells) {
    refuse(`Its sheets span over ${EXPORT_LIMITS.workbookCells} cells, the limit for XLSX. Export it as CSV.`);
  }
  const workbook =
    parts.get('xl/workbook.xml') ??
    refuse('It is an archive but not an XLSX file. Unpack it, or save it as XLSX or CSV.');
  const surveys = workbook.sheets.map((sheet) => {
    const id = Object.entries(sheet).find(([key]) => key.endsWith(':id'))?.[1];
    const target = parts.get('xl/_rels/workbook.xml.rels')?.relationships.find(({ Id }) => Id === id)?.Target ?? '';
    const part = parts.get(target.startsWith('/') ? target.slice(1) : `xl/${target}`);
    return {
      name: sheet.name ?? '',
      hidden: /hidden/i.test(sheet.state ?? ''),
      corrections: correct(part?.special ?? []),
    };
  });
  return { surveys, inflatedBytes };
}

async function readPart(xml: AsyncIterable<string>, breathe: Breathe): Promise<Part> {
  const part: Part = { sheets: [], relationships: [], special: [], rows: 0, columns: 0 };
  const parser = new Parser();
  let tag = '';
  let cell: SpecialCell | null = null;
  parser.on('openTag', (name, attributes, decode) => {
    tag = localName(name);
    if (tag === 'sheet') part.sheets.push({ ...attributes(), name: decode(attributes().name ?? '') });
    else if (tag === 'Relationship') part.relationships.push(attributes());
    else if (tag === 'row') part.rows = Math.max(part.rows + 1, Number(attributes().r) || 0);
    else if (tag === 'c') cell = cellAt(attributes());
    else if (tag === 'f' && cell) cell.formula = '';
    else if (cell) {
      if (tag === 'v' && cell.value === null) cell.value = '';
      part.rows = Math.max(part.rows, cell.row);
      part.columns = Math.max(part.columns, cell.column);
    }
  });
  parser.on('text', (text) => {
    if (cell && tag === 'f') cell.formula += text;
    if (cell && tag === 'v') cell.value += text;
  });
  parser.on('closeTag', (name) => {
    tag = '';
    if (!cell || localName(name) !== 'c') return;
    if (cell.error || cell.formula !== null) part.special.push(cell);
    cell = null;
  });
  for await (const chunk of xml) {
    parser.write(chunk);
    await breathe();
  }
  parser.end();
  part.columns ||= part.rows > 0 ? 1 : 0;
  return part;
}

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

function cellAt({ r = '', t }: Attributes): SpecialCell {
  let column = 0;
  let index = 0;
  for (; r.charCodeAt(index) >= 65; index += 1) column = column * 26 + r.charCodeAt(index) - 64;
  // A formula that gives text has been calculated, even if the text is empty.
  return { row: Number(r.slice(index)), column, error: t === 'e', formula: null, value: t === 'str' ? ' ' : null };
}

function correct(cells: SpecialCell[]): SheetSurvey['corrections'] {
  // Programs that write formulas without calculating them store nothing, or zero in every one.
  const calculated = cells.some(({ formula, value }) => formula !== null && value && Number(value) !== 0);
  return cells.flatMap(({ row, column, error, formula, value }): SheetSurvey['corrections'] => {
    if (error) return [{ row, column, value: value || '#ERROR' }];
    // Older QuickBooks workbooks store each amount as a formula that is just the number.
    if (formula && Number.isFinite(Number(formula))) return [{ row, column, value: Number(formula) }];
    return calculated && value ? [] : [{ row, column, value: UNCALCULATED }];
  });
}
