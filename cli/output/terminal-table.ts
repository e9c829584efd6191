import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

const GAP = '  ';
/** A name, figure or target up to this wide is never wrapped. */
const PHRASE_WIDTH = 20;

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
  const widths = fitColumns(header, rows, width);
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

/** Where room is short, titles and remarks such as `(provisional)` wrap first, and then the names. */
function fitColumns(header: string[], rows: string[][], width: number): number[] | null {
  const [names, ...others] = header.map((title, index) => {
    const cells = rows.map((row) => row[index] ?? '');
    const phrases = widest(cells.flatMap((cell) => cell.split(/ (?=\()/)));
    const words = widest([title, ...cells].flatMap((cell) => cell.split(' ')));
    return { room: widest([title, ...cells]), least: Math.max(words, Math.min(phrases, PHRASE_WIDTH)) };
  });
  if (!names) return null;
  const leftForNames = (): number => others.reduce((left, { room }) => left - room - GAP.length, width);

  for (const column of others.toSorted((a, b) => b.room - b.least - (a.room - a.least))) {
    column.room = Math.max(column.least, column.room - Math.max(0, names.room - leftForNames()));
  }
  const room = Math.min(names.room, leftForNames());
  return room < Math.min(names.room, PHRASE_WIDTH) ? null : [room, ...others.map((column) => column.room)];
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
