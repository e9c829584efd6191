import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

const GAP = '  ';
/** Names are wrapped down to this width before any other column is. */
const FIRST_COLUMN_MIN = 18;

export interface TerminalTable {
  header: string[];
  rows: string[][];
  rightAligned: boolean[];
  dim(text: string): string;
}

export function wrap(text: string, width: number): string[] {
  return wrapAnsi(text, Math.max(2, width), { hard: true }).split('\n');
}

/** Lines of at most `width` columns. A figure is never split: where columns cannot fit, each row becomes a list. */
export function layOutTable(table: TerminalTable, width: number): string[] {
  const { header, rows, rightAligned, dim } = table;
  const widths = fitColumns([header, ...rows], width);
  if (!widths) return rows.flatMap((row) => stackRow(row, table, width));

  const layOutRow = (row: string[]): string[] => {
    const cells = widths.map((room, column) => wrap(row[column] ?? '', room));
    return Array.from({ length: Math.max(...cells.map((lines) => lines.length)) }, (_, line) =>
      widths
        .map((room, column) => pad(cells[column]?.[line] ?? '', room, rightAligned[column]))
        .join(GAP)
        .trimEnd(),
    );
  };
  const rule = dim(widths.map((room) => '─'.repeat(room)).join(GAP));
  return [...layOutRow(header.map(dim)), rule, ...rows.flatMap(layOutRow)];
}

function fitColumns(rows: string[][], width: number): number[] | null {
  const columns = (rows[0] ?? []).map((_, column) => rows.map((row) => row[column] ?? ''));
  const widths = columns.map(widest);
  let excess = widths.reduce((sum, room) => sum + room + GAP.length, -GAP.length) - width;

  const slack = columns.map((cells, column) => {
    const least = column === 0 ? FIRST_COLUMN_MIN : widest(cells.flatMap((cell) => cell.split(' ')));
    return { column, spare: Math.max(0, widest(cells) - least) };
  });
  const order = [...slack.slice(0, 1), ...slack.slice(1).sort((a, b) => b.spare - a.spare)];
  for (const { column, spare } of order) {
    const cut = Math.max(0, Math.min(spare, excess));
    widths[column] = (widths[column] ?? 0) - cut;
    excess -= cut;
  }
  return excess > 0 ? null : widths;
}

function widest(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 1);
}

function pad(text: string, width: number, right = false): string {
  const spaces = ' '.repeat(Math.max(0, width - stringWidth(text)));
  return right ? spaces + text : text + spaces;
}

function stackRow([name = '', ...cells]: string[], { header, dim }: TerminalTable, width: number): string[] {
  const details = cells.flatMap((cell, index) =>
    cell ? wrap(`${dim(`${header[index + 1]}:`)} ${cell}`, width - GAP.length) : [],
  );
  return [...wrap(name, width), ...details.map((line) => GAP + line)];
}
