import { passagesOf } from '../../domain/attachments/text.js';
import { extractText, type ParserSettings } from '../../integrations/attachments/extract.js';
import { identify } from '../../integrations/attachments/file-kind.js';
import type { StoredFile } from '../../store/attachments/files.js';
import { type Outcome, outcomeOfTwin, settleFile } from '../../store/attachments/queue.js';
import type { Scope } from '../../store/scope.js';

export interface Reading {
  scope: Scope;
  parser: ParserSettings;
  signal: AbortSignal;
}

async function outcomeOf({ scope, parser, signal }: Reading, file: StoredFile, bytes: Uint8Array): Promise<Outcome> {
  const identity = identify(file, bytes);
  const twin = await outcomeOfTwin(scope, file);
  if ('reason' in identity) return twin?.status === 'skipped' ? twin : { status: 'skipped', ...identity };
  if (twin) return twin;

  const extraction = await extractText({ ...identity, bytes }, parser, signal);
  const parsed = { ...identity, sandboxLacks: extraction.sandbox.lacks };
  return extraction.status === 'skipped'
    ? { ...parsed, status: 'skipped', reason: extraction.reason }
    : { ...parsed, status: 'extracted', reason: extraction.note, passages: passagesOf(extraction.pages) };
}

/** Turns a queued file into searchable text, or a skip. Content that its team has had parsed is not parsed again. */
export async function readFile(reading: Reading, file: StoredFile, bytes: Uint8Array): Promise<void> {
  await settleFile(reading.scope, file, await outcomeOf(reading, file, bytes));
}
