import { REMOVED } from '../../domain/care/retention.js';
import { Fault } from '../../domain/errors.js';
import { createDataset, type Dataset } from '../../domain/metrics/dataset.js';
import type { PastDay, StoredDay } from '../../domain/replay/score-day.js';
import { getJson } from '../blobs.js';
import { recalledBy } from '../memory/recall.js';
import { displayName, getOrganization } from '../organizations.js';
import type { RunContext } from '../runs/open-revision.js';
import { listFlags, loadBaseline } from '../runs/results.js';
import { getRevision, type Revision } from '../runs/revisions.js';
import type { Reader } from '../scope.js';
import { getDataHash, getManifest, readSnapshot } from '../snapshots.js';

/** The snapshot, settings, aliases, directives and insights that a real analysis pinned. No source is read. */
export async function loadPastDay(reader: Reader, revision: Revision): Promise<PastDay> {
  const { id, contextHash, missedDates, run } = revision;
  if (revision.recordsRemovedAt) throw new Fault('conflict', REMOVED.records);
  const snapshotId = revision.snapshotId as string;
  const [{ settings, aliases, directives = [] }, collection, dataHash, insights, flags, organization] =
    await Promise.all([
      getJson<RunContext>(reader, contextHash),
      getManifest(reader, snapshotId).then((manifest) => readSnapshot(reader, manifest)),
      getDataHash(reader, snapshotId),
      recalledBy(reader, id),
      listFlags(reader, id),
      getOrganization(reader),
    ]);
  const dataset = (currency = settings.currency): Dataset =>
    createDataset(collection, run.date, { ...settings, currency }, aliases);
  return {
    ...{ date: run.date, dataset, aliases, missedDates, flags },
    inputsHash: `${dataHash}/${contextHash}`,
    memory: { directives, insights },
    nameOrganization: (findings) => displayName(organization, findings),
  };
}

/** The input of an example from a daily run. */
export async function loadStoredDay(reader: Reader, revisionId: string): Promise<StoredDay> {
  const revision = await getRevision(reader, revisionId);
  const [day, baseline] = await Promise.all([loadPastDay(reader, revision), loadBaseline(reader, revision)]);
  return { day, baseline };
}
