import { heartbeat } from '@temporalio/activity';
import { Fault } from '../../domain/errors.js';
import { mergeCollections } from '../../domain/merge-collections.js';
import type { Collection } from '../../domain/records.js';
import { counted } from '../../domain/report/words.js';
import { NO_USABLE_INPUT } from '../../domain/results.js';
import type { SourceContext } from '../../integrations/sources/adapter.js';
import { readSource } from '../../integrations/sources/read-source.js';
import { getBlob, getJson } from '../../store/blobs.js';
import type { SourceSetup } from '../../store/connections.js';
import { configOf } from '../../store/employees.js';
import type { RunContext } from '../../store/runs/open-revision.js';
import { findTwin, writeRevision } from '../../store/runs/revisions.js';
import { saveSnapshot } from '../../store/snapshots.js';
import type { Step } from '../step.js';

/** A source that cannot be read becomes a line of Data Quality, and the run goes on without it. */
async function read(name: string, source: SourceSetup | undefined, context: SourceContext): Promise<Collection> {
  const nothing = (message: string): Collection => ({
    records: {},
    coverage: {},
    files: [],
    notes: [{ source: name, message }],
  });
  if (!source)
    return nothing('It is not connected. Add your exports on the Sources page, or run cadre analyze FOLDER.');
  try {
    return await readSource(source, context);
  } catch (error) {
    if (error instanceof Fault) return nothing(error.message);
    throw error;
  }
}

export const collect: Step = async (scope, revision) => {
  const config = await configOf(scope, revision.employeeVersionId);
  const { settings } = await getJson<RunContext>(scope, revision.contextHash);
  const pinned = revision.sources as unknown as SourceSetup[];
  const context: SourceContext = {
    date: revision.run.date,
    settings,
    heartbeat: () => heartbeat(),
    readUpload: (hash) => getBlob(scope, hash),
  };
  const collection = mergeCollections(
    await Promise.all(
      config.employee.sources.map(async ({ connection, staleAfterDays }) => ({
        staleAfterDays,
        collection: await read(
          connection,
          pinned.find(({ name }) => name === connection),
          context,
        ),
      })),
    ),
  );

  const snapshot = await saveSnapshot(scope, collection);
  // The same day and data give the same report, even if an earlier day has been run since.
  const twin = await findTwin(scope, revision, snapshot.dataHash);
  await writeRevision(scope, revision.id, {
    snapshotId: snapshot.id,
    ...(twin && { repeatsId: twin.id, baselineId: twin.baselineId }),
  });

  if (!Object.values(config.measures).some(({ kind }) => collection.coverage[kind])) {
    const causes = collection.notes.map(({ source, message }) => `${source}: ${message}`);
    throw new Fault('invalid', [NO_USABLE_INPUT, ...causes.slice(0, 20)].join('\n'));
  }
  const records = Object.values(collection.records).reduce((sum, { length }) => sum + length, 0);
  const files = (status: string): number => collection.files.filter((file) => file.status === status).length;
  return `Read ${counted(records, 'record')} from ${counted(files('used'), 'file')}${files('skipped') ? `, and skipped ${files('skipped')}` : ''}`;
};
