import { checkThresholds } from '../employee/check-kpi.js';
import { checkName, type Report } from '../employee/check-names.js';
import type { EmployeeConfig } from '../employee/config.js';
import { isAimed } from './aim.js';
import type { Directive } from './memory.js';

type Draft = Omit<Directive, 'id'>;

const SETTINGS = {
  suppress: { allowed: [''], say: 'A suppress directive takes no thresholds, priority or target' },
  context: { allowed: [''], say: 'A context directive takes no thresholds, priority or target' },
  override: { allowed: ['thresholds', 'priority'], say: 'An override gives either thresholds or a priority' },
  target: { allowed: ['target'], say: 'A target directive gives a target, and no thresholds or priority' },
};

function checkBands({ scorecard }: EmployeeConfig, draft: Draft, report: Report): void {
  const kpi = scorecard.kpis[draft.kpi ?? ''];
  const ratings = scorecard.scale.map(({ rating }) => rating);
  const thresholds = draft.thresholds ?? { [ratings[0] as string]: draft.target ?? {} };
  if (!kpi || draft.rule) report([], 'Name a KPI, and no rule');
  if (kpi?.ratedBy)
    report([], `${kpi.label} takes the rating of ${scorecard.kpis[kpi.ratedBy]?.label}. Direct that one`);
  if (kpi && draft.subjectKind && kpi.per?.subject !== draft.subjectKind)
    report([], `${kpi.label} has no value for each ${draft.subjectKind}`);
  if (Object.keys(thresholds).length === 0) report([], 'Give a band for at least one rating');
  for (const { min, above, max, below } of Object.values(thresholds)) {
    if ((min !== undefined && above !== undefined) || (max !== undefined && below !== undefined))
      report([], 'A band has at most one edge on each side');
    if ((above ?? below) !== undefined && (above ?? min) === (below ?? max))
      report([], 'No value lies between those edges');
  }
  checkThresholds(ratings, thresholds, report);
}

function checkFlags({ escalation }: EmployeeConfig, draft: Draft, report: Report): void {
  if (draft.priority && !draft.rule) report([], 'Name the rule whose priority changes');
  if (!isAimed(draft)) report([], 'Name a rule, a KPI or a subject');
  const reached = Object.entries(escalation).some(
    ([key, { kpi, each }]) =>
      (draft.rule ?? key) === key && (draft.kpi ?? kpi) === kpi && (draft.subjectKind ?? each) === each,
  );
  if (!reached) report([], 'No rule raises a flag that fits all of that, so the directive would do nothing');
}

/** Why a directive cannot apply to an employee as it is configured; null if it can. */
export function problemOf(config: EmployeeConfig, draft: Draft): string | null {
  const problems: string[] = [];
  const report: Report = (_path, message) => problems.push(`${message}.`);
  checkName(report, [], draft.rule ?? undefined, Object.keys(config.escalation), 'a rule');
  checkName(report, [], draft.kpi ?? undefined, Object.keys(config.scorecard.kpis), 'a KPI');
  if ((draft.subject === null) !== (draft.subjectKind === null)) report([], 'Give a subject together with its kind');
  const given = (['thresholds', 'priority', 'target'] as const).filter((field) => draft[field] !== null).join();
  if (!SETTINGS[draft.kind].allowed.includes(given)) report([], SETTINGS[draft.kind].say);

  if (problems.length > 0) return problems[0] as string;
  if (draft.thresholds || draft.target) checkBands(config, draft, report);
  else if (draft.kind !== 'context') checkFlags(config, draft, report);
  return problems[0] ?? null;
}
