import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { ATTACHMENT_LIMITS } from '../../../domain/attachments/limits.js';
import type { TextPart } from '../../../domain/attachments/text.js';
import { refuse } from '../../sources/exports/refusal.js';

export type Parser = (bytes: Buffer) => Promise<{ pages: TextPart[]; note: string | null }>;

const { pixels, textCharacters } = ATTACHMENT_LIMITS;

/** The parent stops a child that goes quiet. */
export function reportProgress(): void {
  process.stdout.write('\n');
}

/** The libraries are handed their code and data, so that none goes looking for a download. */
export function packagedFile(specifier: string): Buffer {
  return readFileSync(createRequire(import.meta.url).resolve(specifier));
}

export function checkPixels(width: number, height: number, what: string): void {
  if (width * height > pixels)
    refuse(`${what} is ${width} by ${height} pixels, and the limit is ${pixels / 1e6} megapixels. Scale it down.`);
}

let characters = 0;

/** Passes text on, while all that has passed is within the limit. */
export function withinTextLimit(text: string): string {
  characters += text.length + 1;
  if (characters > textCharacters)
    refuse(`Its text is over ${textCharacters / 1e6} million characters, which is the limit. Split it up.`);
  return text;
}
