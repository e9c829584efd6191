import type { Analysis } from '../../domain/analysis.js';
import { formatDate } from '../../domain/calendar.js';
import type { DataNote } from '../../domain/records.js';
import { withDataQuality } from '../../domain/report/brief.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { printable, type Scale } from '../../domain/report/tokens.js';
import { usageOf } from '../../store/models/calls.js';
import { loadAnalysis } from '../../store/runs/results.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Reader } from '../../store/scope.js';
import { getManifest } from '../../store/snapshots.js';
import { inColor } from './colors.js';
import { renderTerminal } from './terminal-markdown.js';

const WIDEST_TEXT = 110;

const BLOCKED_TEMPLATE =
  'The brief was blocked, because it says what the facts do not. Check the wording in escalation.yaml.';
const BLOCKED_MODEL =
  "The brief was blocked, because what the model wrote failed the check twice. The run's page in the portal has the template's version.";

export interface RunOutput {
  revision: Revision;
  /** Null if the run failed before it had computed its KPIs. */
  analysis: Analysis | null;
  /** Markdown with linked figures; null unless the run completed. */
  report: string | null;
  notes: DataNote[];
  usage: Awaited<ReturnType<typeof usageOf>>;
}

export async function loadRunOutput(reader: Reader, revision: Revision): Promise<RunOutput> {
  const analysis = revision.findings ? await loadAnalysis(reader, revision) : null;
  const { notes } =
    analysis?.findings ?? (revision.snapshotId ? await getManifest(reader, revision.snapshotId) : { notes: [] });
  const report =
    analysis && revision.status === 'completed' ? withDataQuality(revision.report ?? '', analysis.findings) : null;
  return { revision, analysis, report, notes, usage: await usageOf(reader, revision.id) };
}

export function runAsJson({ revision, analysis, report, notes, usage }: RunOutput): object {
  return {
    runId: revision.runId,
    date: revision.run.date,
    status: revision.status,
    writer: revision.writer,
    kpis: (analysis?.metrics ?? []).map(({ key, subject, value, unit, status, previous, detail }) => ({
      key,
      subject,
      value,
      unit,
      status,
      label: analysis?.config.scorecard.kpis[key]?.label,
      previous,
      provisional: detail.provisional !== undefined,
      note: detail.missing ?? detail.instead ?? detail.partial ?? null,
    })),
    flags: (analysis?.flags ?? []).map(({ rule, priority, subject, kpi, message, nextStep, since, snoozed }) => ({
      rule,
      priority,
      subject,
      kpi,
      message: withoutFactLinks(message),
      nextStep: withoutFactLinks(nextStep),
      since,
      snoozed,
    })),
    dataQuality: notes,
    report: report && withoutFactLinks(report),
    problems: revision.problems,
    usage: { modelCalls: usage.modelCalls, tokens: usage.tokens },
  };
}

export function forTerminal(markdown: string, scale?: Scale): string {
  const width = Math.min(process.stdout.columns || 100, WIDEST_TEXT);
  return renderTerminal(markdown, { width, color: inColor, scale });
}

export function briefForTerminal(analysis: Analysis, report: string): string {
  return forTerminal(report, analysis.config.scorecard.scale);
}

/** Why a run has no brief. */
export function explainNoBrief({ revision, analysis }: RunOutput): string {
  const problems = revision.problems.map(printable);
  if (revision.status === 'failed') return problems.join('\n  ');
  if (revision.status === 'blocked')
    return [revision.writer === 'model' ? BLOCKED_MODEL : BLOCKED_TEMPLATE, ...problems].join('\n  ');
  return `Nothing has changed since the brief of ${formatDate(analysis?.baseline?.date ?? revision.run.date)}.`;
}
