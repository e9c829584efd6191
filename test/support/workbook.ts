import { crc32, deflateRawSync } from 'node:zlib';

/**
 * A workbook with cells that spreadsheet libraries will not write. A cell is text, a number, or
 * `{ formula, value }`, `{ error }`, `{ date: serial }` or `{ duration: days }`.
 */
export function workbook(sheets, extraParts = {}) {
  const each = (line) => sheets.map((sheet, index) => line(sheet, index + 1)).join('');
  const relationship = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  return zip({
    'xl/workbook.xml': `<workbook xmlns:r="${relationship}"><sheets>${each(({ name, state = 'visible' }, n) => `<sheet name="${escaped(name)}" state="${state}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${relationship}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="s" Type="${relationship}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="46"/></cellXfs></styleSheet>',
    ...Object.fromEntries(sheets.map(({ rows }, index) => [`xl/worksheets/sheet${index + 1}.xml`, sheetXml(rows)])),
    ...extraParts,
  });
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function sheetXml(rows) {
  const row = (cells, n) =>
    cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${n}`)).join('');
  return `<worksheet><sheetData>${rows.map((cells, index) => `<row r="${index + 1}">${row(cells, index + 1)}</row>`).join('')}</sheetData></worksheet>`;
}

function cellXml(cell, at) {
  if (cell === '') return '';
  if (typeof cell === 'string') return `<c r="${at}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
  if (typeof cell === 'number') return `<c r="${at}"><v>${cell}</v></c>`;
  if (cell.error) return `<c r="${at}" t="e"><v>${cell.error}</v></c>`;
  if (cell.formula) return `<c r="${at}"><f>${cell.formula}</f>${'value' in cell ? `<v>${cell.value}</v>` : ''}</c>`;
  return `<c r="${at}" s="${cell.date ? 1 : 2}"><v>${cell.date ?? cell.duration}</v></c>`;
}

function zip(parts) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const halves = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  let body = Buffer.alloc(0);
  let directory = Buffer.alloc(0);
  for (const [path, content] of Object.entries(parts)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data, { level: 1 });
    const header = [halves(20, 0, 8, 0, 33), words(crc32(data), packed.length, data.length), halves(name.length, 0)];
    directory = Buffer.concat([
      directory,
      words(0x02014b50),
      halves(20),
      ...header,
      halves(0, 0, 0),
      words(0, body.length),
      name,
    ]);
    body = Buffer.concat([body, words(0x04034b50), ...header, name, packed]);
  }
  const count = Object.keys(parts).length;
  return Buffer.concat([
    body,
    directory,
    words(0x06054b50),
    halves(0, 0, count, count),
    words(directory.length, body.length),
    halves(0),
  ]);
}
