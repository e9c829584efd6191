import type { Piece } from './piece.js';

const BYTES_PER_TOKEN = 3.5;
/** For the fence and the blank line around a part. */
const PART_TOKENS = 8;
/** A text is not worth starting with less room than this. */
const LEAST_TOKENS = 40;

const weigh = (text: string): number => Buffer.byteLength(text) / BYTES_PER_TOKEN;

export function tokensIn(text: string): number {
  return Math.ceil(weigh(text)) + PART_TOKENS;
}

interface Fitted {
  text: string;
  /** How many lines were left out. */
  dropped: number;
}

/**
 * The opening lines that fit, passing over any that never could. A line is not cut, since half a name would get past
 * the redactor.
 */
function fitLines(whole: string, room: number): Fitted {
  if (tokensIn(whole) <= room) return { text: whole, dropped: 0 };
  const lines = whole.split('\n');
  const most = room < LEAST_TOKENS ? 0 : room - PART_TOKENS;
  const kept: string[] = [];
  let left = most;
  for (const line of lines) {
    const weight = weigh(`${line}\n`);
    if (weight > most) continue;
    left -= weight;
    if (left < 0) break;
    kept.push(line);
  }
  const written = (each: string[]): number => each.filter((line) => line.trim()).length;
  return { text: kept.join('\n').trim(), dropped: written(lines) - written(kept) };
}

/** A piece as it is sent. Its text is empty where none of it fitted. */
export type Chosen = Piece & Fitted & { tokens: number };

/** Gives the room to the pieces in their order, so the last ones are the first to go. */
export function choose(pieces: Piece[], room: number): Chosen[] {
  let left = room;
  const headed = new Set<string>();
  return pieces.map((piece) => {
    const fitted = fitLines(piece.text, left - tokensIn(piece.heading));
    if (!fitted.text || (fitted.dropped > 0 && !piece.divisible)) return { ...piece, text: '', dropped: 1, tokens: 0 };
    // Speakers take turns, so each comment may need its heading.
    const sharesHeading = piece.order === undefined && headed.has(piece.heading);
    const tokens = tokensIn(fitted.text) + (sharesHeading ? 0 : tokensIn(piece.heading));
    headed.add(piece.heading);
    left -= tokens;
    return { ...piece, ...fitted, tokens };
  });
}
