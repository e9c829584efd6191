import { measuresOf } from '../../domain/agent/figures.js';
import { describeAges } from '../../domain/agent/freshness.js';
import type { Edition, Library } from '../../domain/agent/library.js';
import { later } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { type Contribution, comesFromAll, mergeCollections } from '../../domain/merge-collections.js';
import { computeMetrics } from '../../domain/metrics/compute.js';
import { createDataset } from '../../domain/metrics/dataset.js';
import { SOURCE_NAMES } from '../../domain/metrics/gap.js';
import type { Collection, RecordKind } from '../../domain/records.js';
import { escapeMarkdown } from '../../domain/report/markdown.js';
import { listed } from '../../domain/report/words.js';
import { rateMetrics } from '../../domain/scorecard/rating.js';
import type { Source } from '../../domain/sources.js';
import { labelOf, readKind } from '../../integrations/sources/read-source.js';
import { getJson } from '../../store/blobs.js';
import { configOf } from '../../store/employees.js';
import { saveEvidence } from '../../store/evidence.js';
import { saveMetrics, saveRatings } from '../../store/runs/metrics.js';
import type { RunContext } from '../../store/runs/open-revision.js';
import { getRevision, type Revision, writeRevision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { getManifest, readSnapshot, saveSnapshot } from '../../store/snapshots.js';
import { sourceContext } from '../../store/sources/context.js';
import { employeeSources } from '../../store/sources/links.js';
import { activityPulse } from '../supervise.js';

/** Somebody is waiting, so a source gets one try and this long. */
const PATIENCE_MS = 30_000;

export interface LiveReading {
  /** Null where a source is down. Its earlier values are those of the latest analysis. */
  edition: Edition | null;
  kinds: RecordKind[];
  /** What the answer must say of it. */
  note: string;
}

/**
 * From the sources that an analysis takes the kind from: the first that gives it, or for messages all, since the reply
 * may be in any. If one fails, the result is why, and no older data stands in.
 */
async function readNow(scope: Scope, sources: Source[], kind: RecordKind, date: string): Promise<Collection | string> {
  const pulse = activityPulse();
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  const read: Contribution[] = [];
  for (const source of sources) {
    try {
      const signal = AbortSignal.any([pulse.signal, timeout]);
      const found = await readKind(source, await sourceContext(scope, source, { ...pulse, date, signal }), { kind });
      if (found && !comesFromAll(kind)) return found;
      if (found) read.push({ label: labelOf(source), collection: found, staleAfterDays: 0 });
    } catch (error) {
      if (!timeout.aborted && !(error instanceof Fault)) throw error;
      return `${labelOf(source)} could not be read just now. ${timeout.aborted ? 'It took too long.' : (error as Fault).message}`;
    }
  }
  return read.length > 0 ? mergeCollections(read) : `No source could give ${SOURCE_NAMES[kind]} just now.`;
}

/**
 * Reads what some KPIs rest on from the sources, and computes them again. The result is kept on the agent run's own
 * revision, so its figures open to their rows like any others. `already` is not read twice, or those would change.
 */
export async function readLive(
  scope: Scope,
  revision: Revision,
  { latest, today }: Library,
  names: string[],
  already: RecordKind[] = [],
): Promise<LiveReading> {
  const { config } = latest;
  const kinds = [...new Set(names.flatMap((name) => measuresOf(config, name)).map(({ kind }) => kind))];
  const date = later(today, latest.date);
  const sources = await employeeSources(scope, await configOf(scope, revision.employeeVersionId));
  const wanted = kinds.filter((kind) => !already.includes(kind));
  const read = await Promise.all(wanted.map((kind) => readNow(scope, sources, kind, date)));
  const failure = read.find((result) => typeof result === 'string');
  if (failure)
    return { edition: null, kinds: [], note: `${escapeMarkdown(failure)} These figures are from my latest analysis.` };

  const snapshotId = revision.snapshotId ?? (await getRevision(scope, revision.baselineId as string)).snapshotId;
  const known = await readSnapshot(scope, await getManifest(scope, snapshotId as string));
  for (const [index, kind] of wanted.entries()) {
    const { records, coverage } = read[index] as Collection;
    Object.assign(known.records, { [kind]: records[kind] ?? [] });
    known.coverage[kind] = coverage[kind];
  }
  const [{ id }, { settings, aliases }] = await Promise.all([
    saveSnapshot(scope, known),
    getJson<RunContext>(scope, revision.contextHash),
  ]);
  // Evidence counts rows in the order in which a snapshot keeps them.
  const manifest = await getManifest(scope, id);
  const computed = computeMetrics(
    config,
    createDataset(await readSnapshot(scope, manifest), date, settings, aliases),
    latest,
  );
  const metrics = rateMetrics(config.scorecard, computed.metrics, latest);
  const { findings } = computed;
  await writeRevision(scope, revision.id, { snapshotId: id });
  await saveMetrics(scope, revision.id, metrics, {
    findings,
    evidenceHash: await saveEvidence(scope, manifest, config.measures, computed.measures),
  });
  await saveRatings(scope, revision.id, metrics);

  const run = { runId: revision.runId, revision: revision.number };
  const what = `I read ${listed(kinds.map((kind) => SOURCE_NAMES[kind]))} from the source just now.`;
  return {
    edition: { ...latest, date, metrics, findings, flags: [], baseline: latest, run },
    kinds,
    note: [what, ...describeAges(known.coverage, kinds, today)].join(' '),
  };
}
