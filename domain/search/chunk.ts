/** About 300 tokens: small embedding models read little more, and several fit in a prompt. */
export const CHUNK_CHARACTERS = 1200;
/** No cut leaves less than this before it, unless the next line would not fit. */
const LEAST_CHARACTERS = 300;

export interface Chunk {
  /** Counted from 1, as an editor does. */
  firstLine: number;
  lastLine: number;
  text: string;
}

/** How good a place it is to begin a chunk, in any language: after a blank line, and as far left as can be. */
function breakBefore(line: string, previous: string): number {
  const indent = line.search(/\S/);
  if (indent < 0 || /^\s*[)\]}]/.test(line)) return -Infinity;
  const isHeading = /^#{1,6} /.test(line) && !previous.trim();
  return (previous.trim() ? 0 : 100) + (isHeading ? 10 : 0) - indent;
}

/** Where the chunk that begins at `from` ends, with the end left out. */
function endOf(lines: string[], from: number): number {
  let [size, best, bestScore] = [0, 0, -Infinity];
  for (let at = from; at < lines.length; at++) {
    const line = lines[at] as string;
    const score = size < LEAST_CHARACTERS ? -Infinity : breakBefore(line, lines[at - 1] ?? '');
    if (score >= bestScore) [best, bestScore] = [at, score];
    size += line.length + 1;
    if (size > CHUNK_CHARACTERS && at > from) return best;
  }
  return lines.length;
}

/** Every line with text is in one chunk. None is cut, since half a name would get past the redactor. */
export function chunkText(text: string): Chunk[] {
  const lines = text.split(/\r?\n/);
  const chunks: Chunk[] = [];
  for (let from = 0; from < lines.length; ) {
    if (!lines[from]?.trim()) {
      from += 1;
      continue;
    }
    const end = endOf(lines, from);
    const kept = lines.slice(from, end);
    while (!kept.at(-1)?.trim()) kept.pop();
    chunks.push({ firstLine: from + 1, lastLine: from + kept.length, text: kept.join('\n') });
    from = end;
  }
  return chunks;
}
