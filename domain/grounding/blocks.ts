export type Block =
  | {
      kind: 'heading' | 'item' | 'paragraph';
      text: string /** A heading's level, or an item's indent. */;
      depth: number;
    }
  | { kind: 'table'; rows: string[][] };

function cellsOf(line: string): string[] {
  const cells = [''];
  for (const [piece] of line
    .trim()
    .replace(/^\|/, '')
    .matchAll(/\\.?|\||[^\\|]+/g)) {
    if (piece === '|') cells.push('');
    else cells[cells.length - 1] += piece;
  }
  return cells.map((cell) => cell.trim());
}

function isRule(line: string): boolean {
  return line.includes('|') && line.includes('-') && /^[\s|:-]+$/.test(line);
}

/** A line that only continues a wrapped sentence. */
function isWrapped(earlier: string, line: string): boolean {
  return /^\s*\p{Ll}/u.test(line) || /(,|\b(is|are|was|of|to|from|by|at|the|and|not))$/.test(earlier.slice(-8));
}

/** Markdown's blocks, by line: a full parser takes more than linear time on some inputs, and this text is untrusted. */
export function splitBlocks(markdown: string): Block[] {
  const lines = markdown.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => line.replace(/^ {0,3}>[> ]*(?=\D)/, ''));
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [index, line] of lines.entries()) {
    const heading = /^ {0,3}(#{1,6})\s+(?:\d{1,2}[.)]\s+)?(.*)/.exec(line);
    const item = /^(\s*)(?:[-*+•]|\(?\d{1,3}[.)]|\*\*\d{1,3}[.)](?:\*\*)?)\s+(\S.*)/.exec(line);
    if (line.trim() === '') open = undefined;
    else if (open?.kind === 'table' && line.includes('|')) {
      if (!isRule(line)) open.rows.push(cellsOf(line));
    } else if (line.includes('|') && isRule(lines[index + 1] ?? '')) {
      open = { kind: 'table', rows: [cellsOf(line)] };
      blocks.push(open);
    } else if (
      !heading &&
      !item &&
      open &&
      open.kind !== 'table' &&
      open.kind !== 'heading' &&
      isWrapped(open.text.length < 5000 ? open.text : '', line)
    ) {
      open.text += ` ${line.trim()}`;
    } else {
      const [, marker = '', text = line] = heading ?? item ?? [];
      open = { kind: heading ? 'heading' : item ? 'item' : 'paragraph', text: text.trim(), depth: marker.length };
      blocks.push(open);
    }
  }
  return blocks;
}
