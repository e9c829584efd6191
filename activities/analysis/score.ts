import { applySnoozes } from '../../domain/actions/breaches.js';
import { directFlags } from '../../domain/memory/apply.js';
import { computeMetrics } from '../../domain/metrics/compute.js';
import { createDataset } from '../../domain/metrics/dataset.js';
import { counted, listed } from '../../domain/report/words.js';
import { raiseFlags } from '../../domain/scorecard/escalation.js';
import { rateMetrics } from '../../domain/scorecard/rating.js';
import { listBreaches } from '../../store/actions/breaches.js';
import { getJson } from '../../store/blobs.js';
import { configOf } from '../../store/employees.js';
import { saveEvidence } from '../../store/evidence.js';
import { saveMetrics, saveRatings } from '../../store/runs/metrics.js';
import type { RunContext } from '../../store/runs/open-revision.js';
import { loadAnalysis, loadBaseline, saveFlags } from '../../store/runs/results.js';
import { writeRevision } from '../../store/runs/revisions.js';
import { getManifest, readSnapshot } from '../../store/snapshots.js';
import type { Step } from '../step.js';

export const computeKpis: Step = async (scope, revision) => {
  const [config, { settings, aliases }, manifest, baseline] = await Promise.all([
    configOf(scope, revision.employeeVersionId),
    getJson<RunContext>(scope, revision.contextHash),
    getManifest(scope, revision.snapshotId as string),
    loadBaseline(scope, revision),
  ]);
  const data = createDataset(await readSnapshot(scope, manifest), revision.run.date, settings, aliases);
  const { metrics, measures, findings } = computeMetrics(config, data, baseline);
  // PostgreSQL takes in the metrics while the evidence is compressed.
  const [, evidenceHash] = await Promise.all([
    saveMetrics(scope, revision.id, metrics, { findings }),
    saveEvidence(scope, manifest, config.measures, measures),
  ]);
  await writeRevision(scope, revision.id, { evidenceHash });

  const missing = metrics.filter(({ detail }) => detail.missing).length;
  return `Computed ${counted(metrics.length - missing, 'value')}${missing ? `; ${missing} could not be` : ''}`;
};

export const evaluateScorecard: Step = async (scope, revision) => {
  const { config, metrics, baseline } = await loadAnalysis(scope, revision);
  const rated = rateMetrics(config.scorecard, metrics, baseline);
  await saveRatings(scope, revision.id, rated);
  const overall = rated.filter(({ subject }) => subject === null);
  return `Rated ${listed(config.scorecard.scale.map(({ rating }) => `${overall.filter(({ status }) => status === rating).length} ${rating}`))}`;
};

export const checkEscalations: Step = async (scope, revision) => {
  const { config, date, metrics, baseline, memory } = await loadAnalysis(scope, revision);
  const breaches = await listBreaches(scope, { employeeId: revision.run.employeeId, openedOn: { lte: date } });
  const raised = applySnoozes(config, raiseFlags(config, metrics, baseline), metrics, breaches, date);
  const flags = directFlags(memory.directives, raised);
  await saveFlags(scope, revision.id, flags);
  return `Raised ${counted(flags.length, 'flag')} from ${counted(Object.keys(config.escalation).length, 'rule')}`;
};
