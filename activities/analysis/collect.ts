import { Context } from '@temporalio/activity';
import type { SourceUse } from '../../domain/employee/config.js';
import { Fault } from '../../domain/errors.js';
import { type Contribution, mergeCollections } from '../../domain/merge-collections.js';
import type { Collection } from '../../domain/records.js';
import { counted, listed } from '../../domain/report/words.js';
import { NO_USABLE_INPUT } from '../../domain/results.js';
import { type Source, SourceFailure } from '../../domain/sources.js';
import { READ_ATTEMPTS } from '../../domain/work.js';
import type { ParserSettings } from '../../integrations/attachments/extract.js';
import { labelOf, liveMetadata, readSource } from '../../integrations/sources/read-source.js';
import { getJson } from '../../store/blobs.js';
import { EXPORTS_CONNECTION } from '../../store/connections.js';
import { configOf } from '../../store/employees.js';
import { repeatUses } from '../../store/memory/recall.js';
import type { RunContext } from '../../store/runs/open-revision.js';
import { findTwin, type Revision, writeRevision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { saveSnapshot } from '../../store/snapshots.js';
import { sourceContext } from '../../store/sources/context.js';
import { failedFileNotes } from '../attachments/notes.js';
import type { Step } from '../step.js';
import { activityPulse } from '../supervise.js';
import { collectLive } from './collect-live.js';

/** The brief does not wait for a service that asks for longer. */
const LONGEST_RETRY_MS = 900_000;
const NOT_CONNECTED = 'It is not connected. Add your exports on the Sources page, or run cadre analyze FOLDER.';

/** A source that cannot be read becomes a line of Data Quality, and the run goes on without it. */
function nothing(source: string, message: string): Collection {
  return { records: {}, coverage: {}, files: [], notes: [{ source, message }] };
}

/** Hands the wait to Temporal, while it has attempts left and a source may yet answer. */
function retryIfWorthIt(results: { label: string; result: Collection | Fault }[]): void {
  if (Context.current().info.attempt >= READ_ATTEMPTS) return;
  const waits = results.flatMap(({ label, result }) =>
    result instanceof SourceFailure && result.failure === 'passing' && (result.retryAfterMs ?? 0) <= LONGEST_RETRY_MS
      ? { message: `${label}: ${result.message}`, ms: result.retryAfterMs ?? 0 }
      : [],
  );
  if (waits.length === 0) return;
  const messages = waits.map(({ message }) => message).join('\n');
  throw new SourceFailure('passing', messages, Math.max(...waits.map(({ ms }) => ms)) || undefined);
}

/** Live sources side by side, and files once those are settled, so that a retry reads nothing twice. */
async function readAll(
  scope: Scope,
  revision: Revision,
  uses: SourceUse[],
  parser: ParserSettings,
): Promise<Contribution[]> {
  const { settings } = await getJson<RunContext>(scope, revision.contextHash);
  const pinned = revision.sources as unknown as Source[];
  const connected = uses.flatMap((use) => {
    const found = pinned.find(({ name }) => name === use.connection);
    return found
      ? { use, source: { ...found, scope: use.scope }, label: labelOf(found), live: liveMetadata(found) }
      : [];
  });

  const results = await Promise.all(
    connected
      .filter(({ live }) => live)
      .map(async (each) => ({ ...each, result: await collectLive({ scope, revision, settings, parser, ...each }) })),
  );
  retryIfWorthIt(results);
  const contributions = results.map(({ label, use: { staleAfterDays }, live, result }): Contribution => {
    const failed = result instanceof Fault;
    const collection = failed
      ? nothing(label, `It could not be read, so none of it is used. ${result.message}`)
      : result;
    const owes = failed
      ? live?.kinds
      : result.files.flatMap(({ status, kind }) => (status === 'skipped' && kind) || []);
    return { label, staleAfterDays, collection, owes };
  });

  for (const { source, label, use } of connected.filter(({ live }) => !live)) {
    const context = await sourceContext(scope, source, { date: revision.run.date, settings, ...activityPulse() });
    const collection = await readSource(source, context).catch((error: Error) => {
      if (error instanceof Fault) return nothing(source.name, error.message);
      throw error;
    });
    contributions.push({ label, staleAfterDays: use.staleAfterDays, collection });
  }
  for (const { connection: label, staleAfterDays } of uses.filter(
    (use) => !connected.some((each) => each.use === use),
  )) {
    // Whoever has live sources needs no exports.
    if (label === EXPORTS_CONNECTION && results.length > 0) continue;
    const message =
      label === EXPORTS_CONNECTION ? NOT_CONNECTED : 'It is not connected. Connect it on the Sources page.';
    contributions.push({ label, staleAfterDays, collection: nothing(label, message) });
  }
  return contributions;
}

function describe({ records, files }: Collection, contributions: Contribution[]): string {
  const count = Object.values(records).reduce((sum, { length }) => sum + length, 0);
  const [used = 0, skipped] = ['used', 'skipped'].map(
    (status) => files.filter((file) => file.status === status).length,
  );
  const live = contributions.filter(({ collection }) => Object.values(collection.coverage).some((each) => each.live));
  const from = [...live.map(({ label }) => label), ...(used > 0 || live.length === 0 ? [counted(used, 'file')] : [])];
  return `Read ${counted(count, 'record')} from ${listed(from, 20)}${skipped ? `, and skipped ${skipped}` : ''}`;
}

export const collect: Step<[ParserSettings]> = async (scope, revision, parser) => {
  const config = await configOf(scope, revision.employeeVersionId);
  // Uploads were pinned when the revision was opened, however late they are read.
  const isPinned = (revision.sources as { config: object }[]).every((source) => 'uploads' in source.config);
  const readAt = isPinned ? revision.createdAt : new Date();
  const contributions = await readAll(scope, revision, config.employee.sources, parser);
  const collection = mergeCollections(contributions);
  collection.notes.push(...(await failedFileNotes(scope, revision)));

  const snapshot = await saveSnapshot(scope, collection);
  // The same day and data give the same report, even if an earlier day has been run since.
  const twin = await findTwin(scope, revision, snapshot.dataHash);
  await writeRevision(
    scope,
    revision.id,
    {
      snapshotId: snapshot.id,
      readAt,
      ...(twin && { repeatsId: twin.id, baselineId: twin.baselineId }),
    },
    async (db) => twin && repeatUses({ ...scope, db }, revision.id, twin.id),
  );

  if (!Object.values(config.measures).some(({ kind }) => collection.coverage[kind])) {
    const causes = collection.notes.map(({ source, message }) => `${source}: ${message}`);
    throw new Fault('invalid', [NO_USABLE_INPUT, ...causes.slice(0, 20)].join('\n'));
  }
  return describe(collection, contributions);
};
