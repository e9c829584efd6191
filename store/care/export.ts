import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import type { Person } from '../../domain/care/erasure.js';
import { Fault } from '../../domain/errors.js';
import { type AuditEntry, inChange } from '../audit/change.js';
import { getOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';
import { type ExportedFile, organizationFiles, personFiles } from './export-files.js';
import { identify } from './find-person.js';
import { WHOLE_READ } from './rows.js';

/** A download that has stopped would otherwise hold its transaction, and keep the next export out, for an hour. */
const STALLED_AFTER_MS = 300_000;

/** Adds each file once the last has been taken, so that one is in memory at a time, or a batch of its lines. */
async function pack(zip: ZipFile, files: AsyncIterable<ExportedFile>, stop: AbortController): Promise<void> {
  const stalled = setTimeout(() => stop.abort(), STALLED_AFTER_MS);
  async function* taken(content: ExportedFile[1]): AsyncGenerator<string | Uint8Array> {
    for await (const piece of content) {
      stalled.refresh();
      yield piece;
    }
  }
  try {
    for await (const [path, content] of files) {
      const stream = Readable.from(taken(content), { objectMode: false, signal: stop.signal });
      zip.addReadStream(stream, path, { mode: 0o100600 });
      await finished(stream);
    }
    zip.end();
  } finally {
    clearTimeout(stalled);
  }
}

/**
 * A ZIP of the organization, or of one person's details, as it all stood at one moment. It is written as it is read, and
 * the stream fails if the reading does. The audit entry comes first, since a part may leave even then.
 */
export async function openExport(scope: Scope, person?: Person): Promise<Readable> {
  const { db, organizationId } = scope;
  const identity = person && (await identify(scope, person));
  const { slug, name } = await getOrganization(scope);
  const entry: AuditEntry = {
    action: person ? 'person.exported' : 'organization.exported',
    target: { type: 'organization', id: organizationId, name },
  };

  const zip = new ZipFile().on('error', () => {}); // It repeats the error of a file, which `pack` throws.
  const output = zip.outputStream as Readable;
  const closed = new AbortController();
  output.once('close', () => closed.abort());
  return new Promise((resolve, reject) => {
    const write = async (reader: Reader): Promise<void> => {
      // Each holds a connection for as long as its reader takes.
      const [{ free }] = await reader.db.$queryRaw<[{ free: boolean }]>`
        SELECT pg_try_advisory_xact_lock(hashtext('export'), hashtext(${organizationId})) AS free`;
      if (!free) throw new Fault('too_many', 'Another export is being downloaded. Try again when it has ended.');
      await inChange(scope, async ({ audit }) => audit(entry));
      resolve(output);
      const source = { ...reader, keyring: scope.keyring };
      const about = { format: 1, exportedAt: new Date(), organization: { id: organizationId, slug, name } };
      const files = identity ? personFiles(source, about, identity) : organizationFiles(source, about);
      await pack(zip, files, closed);
    };
    db.$transaction((tx) => write({ db: tx, organizationId }), WHOLE_READ).catch((error: Error) => {
      reject(error);
      output.on('error', () => {}).destroy(error); // Nobody may be listening yet.
    });
  });
}
