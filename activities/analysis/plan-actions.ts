import {
  comparedWith,
  digestDate,
  proposeAllClear,
  proposeBrief,
  proposeDigest,
  proposeStandIn,
  withWriterConfidence,
} from '../../domain/actions/briefs.js';
import type { Proposal } from '../../domain/actions/proposal.js';
import { proposeReminders } from '../../domain/actions/reminders.js';
import type { Analysis } from '../../domain/analysis.js';
import type { Recipient } from '../../domain/audiences.js';
import { addDays, type IsoDate, localDate } from '../../domain/calendar.js';
import { createDataset, type Dataset } from '../../domain/metrics/dataset.js';
import { groundBrief, soundFlags } from '../../domain/report/ground-brief.js';
import type { Flag, RunOutcome } from '../../domain/results.js';
import { renamed } from '../../domain/scorecard/baseline.js';
import { inBatches } from '../../store/batches.js';
import { getJson } from '../../store/blobs.js';
import { listContacts } from '../../store/contacts.js';
import { listRecipients } from '../../store/recipients.js';
import { draftsOf } from '../../store/runs/drafts.js';
import type { RunContext } from '../../store/runs/open-revision.js';
import { loadAnalysis, loadBaseline } from '../../store/runs/results.js';
import { findLatestId, leftToPropose, type Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { getManifest, readSnapshot } from '../../store/snapshots.js';
import { identifySubjects } from '../../store/subjects.js';

export interface Plan {
  today: IsoDate;
  analysis: Analysis;
  allowlist: Recipient[];
  /** The flags that may be told. */
  flags: Flag[];
  /** The data has not changed, so a KPI that has drifted with the date has not got worse. */
  quiet: boolean;
  /** All but those about flags, which depend on the breaches at the moment of the commit. */
  proposals: Proposal[];
  /** A digest was due, and failed the grounding gate for these reasons. */
  digestProblems: string[];
  /** The day's receivables; null where there were none to read. */
  receivables: Dataset | null;
  subjectIdOf: Awaited<ReturnType<typeof identifySubjects>>;
}

async function loadReceivables(
  scope: Scope,
  revision: Revision,
  { settings, aliases }: RunContext,
  currency: string,
): Promise<Dataset | null> {
  const manifest = await getManifest(scope, revision.snapshotId as string);
  if (!manifest.coverage.receivable) return null;
  const collection = await readSnapshot(scope, {
    ...manifest,
    parts: manifest.parts.filter(({ kind }) => kind === 'receivable'),
  });
  return createDataset(collection, revision.run.date, { ...settings, currency }, aliases);
}

async function planDigest(
  scope: Scope,
  { run }: Revision,
  analysis: Analysis,
  { aliases }: RunContext,
  allowlist: Recipient[],
): Promise<{ proposals: Proposal[]; problems: string[] }> {
  const date = digestDate(analysis);
  if (!date) return { proposals: [], problems: [] };
  const baselineId = await findLatestId(scope, run.employeeId, ['completed', 'unchanged'], addDays(run.date, -6));
  const baseline = await loadBaseline(scope, { baselineId });
  const week = comparedWith(analysis, baseline && renamed(baseline, analysis.metrics, aliases));
  const digest = proposeDigest(week, run.employeeId, date, allowlist);
  const { grounded, problems } = groundBrief(week, digest.draft.body);
  return { proposals: grounded ? [digest] : [], problems };
}

function planBrief(revision: Revision, analysis: Analysis, outcome: RunOutcome, allowlist: Recipient[]): Proposal[] {
  const { run, report, writer } = revision;
  if (outcome === 'blocked' && writer === 'model') return [proposeStandIn(analysis, run.employeeId, allowlist)];
  if (outcome !== 'completed') return [];
  const brief = proposeBrief(analysis, run.employeeId, report as string, allowlist);
  const draft = writer === 'model' && draftsOf(revision).at(-1);
  return [draft ? withWriterConfidence(brief, draft.confidence) : brief];
}

/** What the run wants done. Null for a backfill, and for a run that one with later data has overtaken. */
export async function planActions(
  scope: Scope,
  revision: Revision,
  outcome: Exclude<RunOutcome, 'failed'>,
): Promise<Plan | null> {
  const { run } = revision;
  const context = await getJson<RunContext>(scope, revision.contextHash);
  const today = localDate(new Date(), context.settings.timeZone);
  if (run.trigger === 'backfill' || (await leftToPropose(scope, revision, today)) === 'nothing') return null;

  const [analysis, allowlist, contacts] = await Promise.all([
    loadAnalysis(scope, revision),
    listRecipients(scope),
    listContacts(scope),
  ]);
  const { reminders, allClear } = analysis.config.autonomy;
  const receivables =
    reminders && contacts.length > 0
      ? await loadReceivables(scope, revision, context, analysis.findings.currency)
      : null;
  const drafted =
    reminders && receivables
      ? await inBatches(contacts, (some) => proposeReminders(receivables, analysis.organization, some, reminders))
      : [];
  const digest = await planDigest(scope, revision, analysis, context, allowlist);
  const proposals = [
    ...planBrief(revision, analysis, outcome, allowlist),
    ...(outcome === 'unchanged' && allClear ? [proposeAllClear(analysis, run.employeeId, allowlist)] : []),
    ...digest.proposals,
    ...drafted.flat(),
  ];

  const sound = soundFlags(analysis);
  const subjectIdOf = await identifySubjects(scope, [...proposals, ...analysis.flags]);
  return {
    today,
    analysis,
    allowlist,
    flags: sound,
    quiet: outcome === 'unchanged',
    proposals,
    digestProblems: digest.problems,
    receivables,
    subjectIdOf,
  };
}
