import { Context, log } from '@temporalio/activity';
import { addDays, daysBetween, formatDate } from '../../domain/calendar.js';
import type { SourceUse } from '../../domain/employee/config.js';
import { Fault } from '../../domain/errors.js';
import type { OrganizationSettings } from '../../domain/organization-settings.js';
import type { Collection } from '../../domain/records.js';
import { counted } from '../../domain/report/words.js';
import { type Source, SourceFailure } from '../../domain/sources.js';
import type { ParserSettings } from '../../integrations/attachments/extract.js';
import { readSource } from '../../integrations/sources/read-source.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { getManifest, readSnapshot } from '../../store/snapshots.js';
import { sourceContext } from '../../store/sources/context.js';
import { getLink } from '../../store/sources/links.js';
import { findRead, type ReadKey, readKey, saveRead } from '../../store/sources/reads.js';
import { takeFound } from '../attachments/take-found.js';
import { activityPulse } from '../supervise.js';

/** A source gets this share of an attempt's time. Were it to use all, the run would fail and not go on without it. */
const TIME_SHARE = 0.8;

export interface LiveRead {
  scope: Scope;
  revision: Revision;
  settings: OrganizationSettings;
  source: Source;
  use: SourceUse;
  label: string;
  parser: ParserSettings;
}

/** A read that began after this revision was opened, as an earlier attempt's did, or else one that is not due again. */
async function earlierRead({ scope, revision, use, label }: LiveRead, at: ReadKey): Promise<Collection | null> {
  const { date } = revision.run;
  const read = await findRead(scope, at, { from: addDays(date, 1 - use.everyDays), to: date });
  if (!read) return null;
  const manifest = await getManifest(scope, read.snapshotId);
  const fresh = read.date === date && read.startedAt >= revision.createdAt;
  const flawed = manifest.files.some(({ status, kind }) => status === 'skipped' && kind);
  if (!fresh && (use.everyDays === 1 || flawed)) return null;

  const collection = await readSnapshot(scope, manifest);
  const age = daysBetween(read.date, date);
  const message = `It is read every ${use.everyDays} days, so its data is of ${formatDate(read.date)}, ${counted(age, 'day')} ago.`;
  return age > 0 ? { ...collection, notes: [{ source: label, message }, ...collection.notes] } : collection;
}

/** All that a live source gives for this revision, or why it gave nothing. */
export async function collectLive(request: LiveRead): Promise<Collection | Fault> {
  const { scope, revision, settings, source } = request;
  const { heartbeat, signal: cancelled } = activityPulse();
  const deadline = AbortSignal.timeout(Math.round(Context.current().info.startToCloseTimeoutMs * TIME_SHARE));
  try {
    const at = readKey((await getLink(scope, source.name)).id, source, settings);
    const earlier = await earlierRead(request, at);
    if (earlier) return earlier;

    const { date } = revision.run;
    const startedAt = new Date();
    const signal = AbortSignal.any([cancelled, deadline]);
    const { attachments, ...collection } = await readSource(
      source,
      await sourceContext(scope, source, { date, settings, heartbeat, signal }),
    );
    // Before the read is saved, since a retry that uses the saved one could no longer download them.
    if (attachments) collection.notes.push(...(await takeFound({ ...request, signal: cancelled }, attachments)));
    await saveRead(scope, { ...at, date }, startedAt, collection);
    return collection;
  } catch (error) {
    cancelled.throwIfAborted();
    if (deadline.aborted) return new SourceFailure('refused', "Reading it took too long. Narrow the employee's scope.");
    if (error instanceof Fault) return error;
    log.error('A source failed inside Cadre', { source: source.type, error });
    return new SourceFailure(
      'passing',
      `Something went wrong inside Cadre (${(error as Error).name}). Its log has the details.`,
    );
  }
}
