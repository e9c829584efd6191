import pLimit from 'p-limit';
import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { type FileKind, type TextPart, visibleLine, visibleText } from '../../domain/attachments/text.js';
import type { Settings } from '../../settings.js';
import { runParser } from './run-parser.js';
import { findSandbox, type SandboxLevel } from './sandbox.js';
import { untilAborted } from './until-aborted.js';

export type Extraction = { sandbox: SandboxLevel } & (
  | { status: 'extracted'; pages: TextPart[]; note: string | null }
  | { status: 'skipped'; reason: string }
);

export type ParserSettings = Pick<Settings, 'programFolders' | 'parserStallSeconds'>;

const LONGEST_REASON = 500;
const parsers = pLimit(ATTACHMENT_LIMITS.parsersAtOnce);

export function parsersAreBusy(): boolean {
  return parsers.activeCount + parsers.pendingCount >= parsers.concurrency;
}

/** Parses a file that `identify` has admitted, in a child of its own. It throws only where the file is not at fault. */
export async function extractText(
  file: { kind: FileKind; bytes: Uint8Array },
  { programFolders, parserStallSeconds }: ParserSettings,
  signal = new AbortController().signal,
): Promise<Extraction> {
  const found = await findSandbox(programFolders);
  const reply = await untilAborted(signal, () => parsers(() => runParser(found, file, parserStallSeconds, signal)));
  const sandbox = { level: found.level, lacks: found.lacks };
  if ('reason' in reply) return { status: 'skipped', reason: visibleLine(reply.reason, LONGEST_REASON), sandbox };

  const pages = reply.pages
    .map((page) => ({ ...page, sheet: page.sheet && visibleLine(page.sheet), text: visibleText(page.text) }))
    .filter(({ text }) => text);
  if (pages.length === 0) return { status: 'skipped', reason: 'No text was found in it.', sandbox };
  return { status: 'extracted', pages, note: reply.note && visibleLine(reply.note, LONGEST_REASON), sandbox };
}
