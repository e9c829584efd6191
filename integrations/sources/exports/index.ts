import { z } from 'zod';
import { Fault } from '../../../domain/errors.js';
import type { SourceAdapter, SourceContext, SourceHealth } from '../adapter.js';
import { listFolder, readFolder } from './folder.js';
import { EXPORT_LIMITS, sizeGate } from './limits.js';
import { type ExportFile, readExports, type UnreadFile } from './read-exports.js';

const uploadSchema = z.strictObject({
  name: z.string().min(1),
  hash: z.string().min(1),
  modifiedAt: z.iso.datetime({ offset: true }),
});

const configSchema = z.union([
  z.strictObject({ folder: z.string().min(1) }),
  z.strictObject({ uploads: z.array(uploadSchema).max(EXPORT_LIMITS.files) }),
]);

export type Upload = z.infer<typeof uploadSchema>;
type Config = z.infer<typeof configSchema>;
type Files = (ExportFile | UnreadFile)[];

interface Session {
  config: Config;
  context: SourceContext;
}

/** Files that people download or keep. Only its content says what a file holds, so a live query opens them all. */
export const exportsAdapter: SourceAdapter<Config, Session, Files> = {
  metadata: {
    type: 'exports',
    label: 'Exported files',
    kinds: ['ledger', 'balance', 'receivable', 'time', 'capacity', 'time_off', 'budget', 'issue', 'contact'],
    config: configSchema,
  },
  connect: async (config, context) => ({ config, context }),
  healthCheck: ({ config }) => checkHealth(config),
  fetch: ({ config, context }) =>
    'folder' in config ? readFolder(config.folder) : readUploads(config.uploads, context),
  transform: readExports,
};

async function checkHealth(config: Config): Promise<SourceHealth> {
  try {
    const { length } = 'folder' in config ? await listFolder(config.folder) : config.uploads;
    const place = 'folder' in config ? `in ${config.folder}` : 'uploaded';
    if (length === 0) return { ok: false, message: `There are no files ${place}. Add your CSV or XLSX exports.` };
    return { ok: true, message: `${length} ${length === 1 ? 'file' : 'files'} ${place}` };
  } catch (error) {
    if (error instanceof Fault) return { ok: false, message: error.message };
    throw error;
  }
}

async function readUploads(uploads: Upload[], context: SourceContext): Promise<Files> {
  const admit = sizeGate();
  const files: Files = [];
  for (const { name, hash, modifiedAt } of uploads) {
    context.heartbeat();
    const bytes = await context.readUpload(hash);
    const reason = admit(bytes.length);
    files.push(reason ? { name, reason } : { name, bytes, modifiedAt: new Date(modifiedAt) });
  }
  return files;
}
