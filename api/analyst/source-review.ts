import { z } from 'zod';
import { earlier } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { mergeCollections } from '../../domain/merge-collections.js';
import { createDataset } from '../../domain/metrics/dataset.js';
import { costAccounts, directLaborAccounts } from '../../domain/metrics/direct-labor.js';
import { HOW_TO_SUPPLY, SOURCE_NAMES } from '../../domain/metrics/gap.js';
import { SUBJECT_KINDS } from '../../domain/names.js';
import { unmatchedNames } from '../../domain/quality/unmatched-names.js';
import { type Collection, RECORD_KINDS } from '../../domain/records.js';
import { exportsAdapter } from '../../integrations/sources/exports/index.js';
import { readSource } from '../../integrations/sources/read-source.js';
import { EXPORTS_CONNECTION, findConnection } from '../../store/connections.js';
import type { Scope } from '../../store/scope.js';
import { sourceContext } from '../../store/sources/context.js';
import { listLinks } from '../../store/sources/links.js';
import { latestReads } from '../../store/sources/reads.js';
import { loadAliases } from '../../store/subjects.js';
import { dataNote } from './schemas.js';
import { uploadsOf } from './uploads.js';

const recordKind = z.enum(RECORD_KINDS);

export const sourceReviewSchema = z.object({
  origin: z.enum(['none', 'demo', 'folder', 'uploads']),
  folder: z.string().nullable(),
  uploads: z.array(z.object({ name: z.string(), modifiedAt: z.string() })),
  problem: z.string().nullable().describe('Why the source cannot be read at all'),
  files: z.array(
    z.object({
      name: z.string().describe("With the sheet's name, for a workbook of several"),
      status: z.enum(['used', 'superseded', 'skipped']),
      layout: z.string().nullable(),
      kind: recordKind.nullable(),
      records: z.int(),
      reason: z.string().nullable(),
      columns: z.array(z.string()).optional().describe('The header of a table that no layout fits'),
    }),
  ),
  kinds: z.array(
    z.object({
      kind: recordKind,
      label: z.string(),
      present: z.boolean(),
      asOf: z.string().nullable(),
      how: z.string(),
    }),
  ),
  notes: z.array(dataNote),
  unmatched: z.array(
    z.object({ kind: z.enum(SUBJECT_KINDS), name: z.string(), stakes: z.string(), candidates: z.array(z.string()) }),
  ),
  costAccounts: z.array(z.string()),
  directLaborAccounts: z.array(z.string()).describe('Those that are counted now'),
  today: z.string(),
  dataDate: z.string().nullable().describe('The day on which the books were exported, if that is not after today'),
});

const NOTHING: Collection = { records: {}, coverage: {}, files: [], notes: [] };

/** Names and accounts are chosen among all that a run sees. Live sources are taken from their last read. */
async function withLiveReads(scope: Scope, exported: Collection): Promise<Collection> {
  const live = await Promise.all((await listLinks(scope)).map(({ id }) => latestReads(scope, id)));
  return mergeCollections(
    [...live.flat(), exported].map((collection) => ({ label: 'A source', collection, staleAfterDays: 1 })),
  );
}

/** Reads the connected exports now, so that a person sees what a run would make of them, even with no worker. */
export async function reviewSource(scope: Scope): Promise<z.input<typeof sourceReviewSchema>> {
  const [connection, context, aliases] = await Promise.all([
    findConnection(scope, EXPORTS_CONNECTION),
    sourceContext(scope, { name: EXPORTS_CONNECTION, type: 'exports', config: {} }),
    loadAliases(scope),
  ]);
  const uploads = uploadsOf(connection);
  const folder = (connection?.config as { folder?: string } | undefined)?.folder ?? null;
  const origin = connection?.type === 'demo' ? 'demo' : folder ? 'folder' : uploads.length > 0 ? 'uploads' : 'none';

  let problem: string | null = null;
  const collection =
    connection && origin !== 'none'
      ? await readSource(connection, context).catch((error: Error) => {
          if (!(error instanceof Fault)) throw error;
          problem = error.message;
          return NOTHING;
        })
      : NOTHING;

  const { files, notes } = collection;
  const all = await withLiveReads(scope, collection);
  const { coverage } = all;
  const books = coverage.receivable ?? coverage.balance ?? coverage.ledger;
  const exported = books?.live ? null : books?.asOf;
  const dataDate = exported ? earlier(exported, context.date) : null;
  const data = createDataset(all, dataDate ?? context.date, context.settings, aliases);
  return {
    origin,
    folder,
    uploads,
    problem,
    files,
    notes,
    kinds: exportsAdapter.metadata.kinds.map((kind) => ({
      kind,
      label: SOURCE_NAMES[kind],
      present: kind in coverage,
      asOf: coverage[kind]?.asOf ?? null,
      how: HOW_TO_SUPPLY[kind],
    })),
    unmatched: unmatchedNames(data, () => true).unmatched,
    costAccounts: costAccounts(data),
    directLaborAccounts: directLaborAccounts(data),
    today: context.date,
    dataDate,
  };
}
