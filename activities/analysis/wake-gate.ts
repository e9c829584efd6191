import { formatDate } from '../../domain/calendar.js';
import { newsIn } from '../../domain/scorecard/wake.js';
import { hashOf } from '../../store/blobs.js';
import { configOf } from '../../store/employees.js';
import { listMetrics } from '../../store/runs/metrics.js';
import { listFlags } from '../../store/runs/results.js';
import { getRevision, writeRevision } from '../../store/runs/revisions.js';
import { getDataHash } from '../../store/snapshots.js';
import type { Step } from '../step.js';

export const wakeGate: Step = async (
  scope,
  { id, employeeVersionId, contextHash, snapshotId, baselineId, missedDates },
) => {
  const [config, metrics, flags, dataHash, baseline] = await Promise.all([
    configOf(scope, employeeVersionId),
    listMetrics(scope, id),
    listFlags(scope, id),
    getDataHash(scope, snapshotId as string),
    baselineId ? getRevision(scope, baselineId) : null,
  ]);
  const fingerprint = hashOf(
    JSON.stringify([dataHash, employeeVersionId, contextHash, newsIn(config, metrics, flags)]),
  );
  await writeRevision(scope, id, { fingerprint });

  if (!baseline) return 'Woke for the first brief';
  const since = formatDate(baseline.run.date);
  if (baseline.fingerprint !== fingerprint)
    return `Woke: the data, configuration, directives, ratings or flags have changed since ${since}`;
  if (missedDates.length > 0) return 'Woke to say which days were missed';
  return { proceed: false, outcome: `Nothing has changed since ${since}` };
};
