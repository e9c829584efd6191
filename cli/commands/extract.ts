import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { placeIn } from '../../domain/attachments/text.js';
import { extractText } from '../../integrations/attachments/extract.js';
import { identify, refusalUnseen } from '../../integrations/attachments/file-kind.js';
import type { SandboxLevel } from '../../integrations/attachments/sandbox.js';
import type { Settings } from '../../settings.js';

type Result = { sandbox?: SandboxLevel } & (
  | { status: 'extracted'; text: string; note?: string }
  | { status: 'skipped'; reason: string }
);

/** Reads one byte past the limit at most, since a pipe has no size to go by. */
async function readBounded(path: string): Promise<Buffer | string> {
  try {
    const refusal = refusalUnseen(basename(path), (await stat(path)).size);
    return refusal ?? (await buffer(createReadStream(path, { end: ATTACHMENT_LIMITS.fileBytes })));
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    return (
      { ENOENT: 'There is no such file.', EISDIR: 'It is a folder. Name one file.' }[code] ??
      `It cannot be opened (${code}).`
    );
  }
}

async function read(path: string, settings: Settings): Promise<Result> {
  const bytes = await readBounded(path);
  if (typeof bytes === 'string') return { status: 'skipped', reason: bytes };
  const identity = identify({ name: basename(path), declaredType: null }, bytes);
  if ('reason' in identity) return { status: 'skipped', ...identity };

  const extraction = await extractText({ ...identity, bytes }, settings);
  if (extraction.status === 'skipped') return extraction;
  const { pages, note, sandbox } = extraction;
  const texts = pages.map((page) => (pages.length > 1 ? `[${placeIn(identity.kind, page)}]\n${page.text}` : page.text));
  return { status: 'extracted', text: texts.join('\n\n'), ...(note && { note }), sandbox };
}

/** Returns the exit status: a skipped file is no usable input. */
export async function extract(settings: Settings, path: string, { json }: { json?: boolean }): Promise<number> {
  const result = await read(path, settings);
  if (json) console.log(JSON.stringify(result));
  else if (result.status === 'skipped') console.error(`${path} was skipped. ${result.reason}`);
  else {
    console.log(result.text);
    if (result.note) console.error(result.note);
  }
  return result.status === 'extracted' ? 0 : 2;
}
