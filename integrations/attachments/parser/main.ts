// The sandboxed child: a file's kind as its argument, its bytes on standard input, and one reply on standard output.
import { buffer } from 'node:stream/consumers';
import { Fault } from '../../../domain/errors.js';
import type { ParserReply } from '../run-parser.js';
import { type Parser, reportProgress } from './parser.js';

async function load(kind: string | undefined): Promise<Parser> {
  if (kind === 'pdf') return (await import('./pdf.js')).readPdf;
  if (kind === 'csv') return (await import('./tables.js')).readCsv;
  if (kind === 'xlsx') return (await import('./tables.js')).readWorkbook;
  return (await import('./image.js')).readImage;
}

const [parse, bytes] = await Promise.all([load(process.argv[2]), buffer(process.stdin)]);
reportProgress();
const reply = await parse(bytes).catch((error: unknown): ParserReply => {
  if (error instanceof Fault) return { reason: error.message };
  throw error;
});
process.stdout.write(JSON.stringify(reply));
