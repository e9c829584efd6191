import type { Edition, Library } from '../../domain/agent/library.js';
import { addDays } from '../../domain/calendar.js';
import { withoutBelied } from '../../domain/memory/recall.js';
import { groundBrief } from '../../domain/report/ground-brief.js';
import { SCORED } from '../../domain/results.js';
import { renamed } from '../../domain/scorecard/baseline.js';
import { configOf } from '../employees.js';
import { readEvidence } from '../evidence.js';
import { recallMemory } from '../memory/recall.js';
import { loadAnalysis } from '../runs/results.js';
import { findLatestId, getRevision, type Revision } from '../runs/revisions.js';
import type { Reader } from '../scope.js';
import { getManifest } from '../snapshots.js';
import { loadAliases } from '../subjects.js';

const MOST_ROWS_READ = 2000;

async function loadEdition(reader: Reader, revision: Revision): Promise<Edition> {
  const analysis = await loadAnalysis(reader, revision);
  // A blocked run's flags may be the very text that the gate refused.
  const flags = analysis.flags.map((flag) =>
    revision.status !== 'blocked' || groundBrief(analysis, `- ${flag.message} ${flag.nextStep}`).grounded
      ? flag
      : { ...flag, message: 'Its wording did not pass the grounding gate.', nextStep: 'See the scorecard.' },
  );
  return { ...analysis, flags, run: { runId: revision.runId, revision: revision.number } };
}

/** What an agent run reads. It must have pinned an analysis. */
export async function openLibrary(
  reader: Reader,
  { id, baselineId, run, employeeVersionId }: Revision,
): Promise<Library> {
  const [source, config] = await Promise.all([
    getRevision(reader, baselineId as string),
    configOf(reader, employeeVersionId),
  ]);
  const [latest, aliases, memory] = await Promise.all([
    loadEdition(reader, source),
    loadAliases(reader),
    recallMemory(reader, id, { id: run.employeeId, config }, run.date),
  ]);
  return {
    today: run.date,
    latest,
    aliases,
    memory: withoutBelied(memory, latest),
    async on(date) {
      if (date >= latest.date) return latest;
      const found = await findLatestId(reader, run.employeeId, [...SCORED], addDays(date, 1));
      if (!found) return null;
      const edition = await loadEdition(reader, await getRevision(reader, found));
      return { ...edition, ...renamed(edition, latest.metrics, aliases) };
    },
    async rows(measure, subject) {
      const query = { evidenceHash: source.evidenceHash as string, measure, subject, offset: 0, limit: MOST_ROWS_READ };
      const { rows, total } = await readEvidence(reader, await getManifest(reader, source.snapshotId as string), query);
      return { rows: rows.sort((a, b) => b.value - a.value), total };
    },
  };
}
