import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import readXlsxFile from 'read-excel-file/node';
import type { Breathe } from './table.js';

type Sheets = { sheet: string; data: unknown[][] }[];

/** The library parses in one go. Past this many unpacked bytes that would hold up heartbeats, so it gets a thread. */
const INLINE_BYTES = 2_000_000;
const THREAD = `
  const { parentPort, workerData: { library, bytes } } = require('node:worker_threads');
  const read = require(library);
  (read.default ?? read)(Buffer.from(bytes)).then((sheets) => parentPort.postMessage(sheets));
`;

export async function readWorkbookValues(bytes: Buffer, inflatedBytes: number, breathe: Breathe): Promise<Sheets> {
  // An attachment's sandbox allows no thread, and has no heartbeats to hold up.
  if (inflatedBytes <= INLINE_BYTES || process.permission?.has('worker') === false) return readXlsxFile(bytes);
  const library = createRequire(import.meta.url).resolve('read-excel-file/node');
  const thread = new Worker(THREAD, { eval: true, execArgv: [], workerData: { library, bytes } });
  try {
    const message = once(thread, 'message');
    while (true) {
      const [sheets] = await Promise.race([message, setTimeout(250, [])]);
      if (sheets) return sheets;
      await breathe();
    }
  } finally {
    await thread.terminate();
  }
}
