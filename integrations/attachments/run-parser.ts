import { once } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import type { FileKind } from '../../domain/attachments/text.js';
import { Fault } from '../../domain/errors.js';
import { packageRoot } from '../../settings.js';
import { megabytes } from '../sources/exports/limits.js';
import type { Sandbox } from './sandbox.js';

const { pages, textCharacters, parserBytes, stallsPerFile } = ATTACHMENT_LIMITS;
const PARSER = join(packageRoot, 'dist/integrations/attachments/parser/main.js');
/** JSON spends up to six bytes on a character. */
const OUTPUT_BYTES = 7 * textCharacters;
/** A shell's statuses for SIGHUP, SIGINT and SIGTERM, which come from whoever is stopping Cadre. */
const INTERRUPTED = [null, 129, 130, 143];

/** The child has read a stranger's bytes, so what it says is checked like any other input. */
const replySchema = z.union([
  z.object({ reason: z.string() }),
  z.object({
    pages: z
      .array(
        z.object({
          page: z.int().min(1).max(pages),
          sheet: z.string().nullable(),
          scanned: z.boolean(),
          text: z.string(),
        }),
      )
      .max(pages),
    /** What was left out. */
    note: z.string().nullable(),
  }),
]);
export type ParserReply = z.infer<typeof replySchema>;

/** Any output counts as progress: the child writes line ends while it works, and then its reply. */
export async function runParser(
  sandbox: Sandbox,
  { kind, bytes }: { kind: FileKind; bytes: Uint8Array },
  stallSeconds: number,
  signal: AbortSignal,
): Promise<ParserReply> {
  signal.throwIfAborted();
  const child = sandbox.spawnNode([PARSER, kind]);
  const output: Buffer[] = [];
  let outputBytes = 0;
  let errors = '';
  let stopped: string | undefined;
  const kill = (): void => void child.stdio[3]?.destroy();
  const stop = (reason: string) => (): void => {
    stopped ??= reason;
    kill();
  };

  const seconds = stallSeconds * stallsPerFile;
  const deadline = setTimeout(stop(`Reading it took over ${seconds} seconds, which is the limit.`), seconds * 1000);
  let stall: NodeJS.Timeout | undefined;
  child.stdout?.on('data', (chunk: Buffer) => {
    // From the first output, since a slow start is the machine's fault and not the file's.
    stall ??= setTimeout(
      stop(`The parser hung on it, and was stopped after ${stallSeconds} seconds.`),
      stallSeconds * 1000,
    );
    stall.refresh();
    outputBytes += chunk.length;
    if (outputBytes > OUTPUT_BYTES) stop('It gave more text than the limit.')();
    else output.push(chunk);
  });
  child.stderr?.on('data', (chunk: Buffer) => {
    if (errors.length < 2000) errors += chunk;
  });
  child.stdin?.on('error', () => {}).end(bytes); // It may die before it has read them.
  signal.addEventListener('abort', kill);
  const [code] = await once(child, 'close').finally(() => {
    clearTimeout(deadline);
    clearTimeout(stall);
    signal.removeEventListener('abort', kill);
  });

  signal.throwIfAborted();
  // With no output it has not touched the file, so its errors quote nothing of it.
  if (outputBytes === 0) throw new Fault('unavailable', `The parser could not be started. ${errors.trim()}`);
  if (stopped) return { reason: stopped };
  if (INTERRUPTED.includes(code)) throw new Fault('unavailable', 'The parser was interrupted.');
  try {
    return replySchema.parse(JSON.parse(Buffer.concat(output).toString()));
  } catch {
    return { reason: `The parser crashed on it, or needed over ${megabytes(parserBytes)} of memory.` };
  }
}
