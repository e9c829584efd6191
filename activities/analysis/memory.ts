import { formatDate } from '../../domain/calendar.js';
import { counted, listed } from '../../domain/report/words.js';
import { flagIdentity } from '../../domain/scorecard/escalation.js';
import { getEmployee } from '../../store/employees.js';
import { entriesLeftBy, recordUses } from '../../store/memory/recall.js';
import { listOwedRuns } from '../../store/runs/owed-output.js';
import { dateFlags, directivesOf, loadAnalysis } from '../../store/runs/results.js';
import { findLatestId, getRevision, writeRevision } from '../../store/runs/revisions.js';
import type { RevisionRef, Step } from '../step.js';
import type { Services } from '../supervise.js';
import { writeInsights } from './insights.js';
import { askForRemarks } from './remarks.js';

export const loadMemory: Step = async (scope, revision) => {
  // A failed, blocked or unchanged day is never the baseline.
  const baselineId = await findLatestId(scope, revision.run.employeeId, ['completed'], revision.run.date);
  const owed =
    revision.run.trigger === 'schedule'
      ? await listOwedRuns(scope, await getEmployee(scope, revision.run.employeeId))
      : [];
  const missedDates = owed.map(({ date }) => date).filter((date) => date < revision.run.date);
  const [directives, insights] = await Promise.all([directivesOf(scope, revision), entriesLeftBy(scope, baselineId)]);
  await writeRevision(scope, revision.id, { baselineId, missedDates }, (db) =>
    recordUses({ ...scope, db }, revision.id, directives, insights),
  );

  const recalled = [
    ...(baselineId ? [`the results of ${formatDate((await getRevision(scope, baselineId)).run.date)}`] : []),
    ...(directives.length > 0 ? [counted(directives.length, 'directive')] : []),
    ...(insights.length > 0 ? [counted(insights.length, 'insight')] : []),
  ];
  return recalled.length > 0 ? `Recalled ${listed(recalled)}` : 'There is no earlier brief to compare with';
};

/** Remembers how long each flag has stood, and what the day has taught. */
export const consolidateInsight: Step<[Services, RevisionRef]> = async (scope, revision, services, ref) => {
  const analysis = await loadAnalysis(scope, revision);
  const known = new Map(analysis.baseline?.flags.map((flag) => [flagIdentity(flag), flag.since]));
  const flags = analysis.flags.map((flag) => ({ ...flag, since: known.get(flagIdentity(flag)) ?? analysis.date }));
  await dateFlags(
    scope,
    revision.id,
    flags.map(({ since }) => since),
  );
  const dated = { ...analysis, flags };
  const { remarks, note } = await askForRemarks(services, ref, revision, dated);
  const written = await writeInsights(scope, revision, dated, remarks);
  return note ? `${written}. ${note}` : written;
};
