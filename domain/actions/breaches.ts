import { formatDate, type IsoDate } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import type { SubjectKind } from '../names.js';
import type { Flag, Metric, Priority } from '../results.js';
import { flagIdentity } from '../scorecard/escalation.js';
import { factOf } from '../scorecard/facts.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import { rankOf } from '../scorecard/rating.js';

/** A flag for as long as it stands. */
export interface Breach {
  id: string;
  rule: string;
  kpi: string;
  subject: string | null;
  subjectKind: SubjectKind | null;
  title: string;
  priority: Priority;
  openedOn: IsoDate;
  /** Its KPI when people were last told, or when they snoozed it. */
  value: number | null;
  status: string | null;
  worsenings: number;
  snoozedUntil: IsoDate | null;
  snoozedUntilWorse: boolean;
}

/** A worse rating, or a move of `worseBy` away from the target. With no target, more is worse. */
export function hasWorsened(
  { scorecard, autonomy }: EmployeeConfig,
  breach: Breach,
  metric: Metric | undefined,
): boolean {
  if (!metric || metric.value === null || breach.value === null) return false;
  if (breach.status !== null && rankOf(scorecard, metric.status) > rankOf(scorecard, breach.status)) return true;
  const { better, threshold } = factOf(scorecard, metric);
  const lessIsWorse = better ? better === 'higher' : typeof threshold === 'number' && breach.value < threshold;
  const move = (metric.value - breach.value) * (lessIsWorse ? -1 : 1);
  // A value near zero, such as a margin of −0.1%, is measured against its target instead.
  return move > 0 && move >= Math.max(Math.abs(breach.value), Math.abs(threshold ?? 0)) * autonomy.worseBy;
}

/** How long it sleeps, in words. Null if it is awake on that day. */
export function snoozeOf(breach: Pick<Breach, 'snoozedUntil' | 'snoozedUntilWorse'>, date: IsoDate): string | null {
  if (breach.snoozedUntil && date < breach.snoozedUntil) return `until ${formatDate(breach.snoozedUntil)}`;
  return breach.snoozedUntilWorse ? 'until it worsens' : null;
}

/** Marks the flags that a person has snoozed, and whose snooze has not run out. */
export function applySnoozes(
  config: EmployeeConfig,
  flags: Flag[],
  metrics: Metric[],
  breaches: Breach[],
  date: IsoDate,
): Flag[] {
  const find = indexMetrics(metrics);
  const byIdentity = new Map(breaches.map((breach) => [flagIdentity(breach), breach]));
  return flags.map((flag) => {
    const breach = byIdentity.get(flagIdentity(flag));
    const woken = breach?.snoozedUntilWorse && hasWorsened(config, breach, find(flag.kpi, flag.subject));
    return { ...flag, snoozed: breach && !woken ? snoozeOf(breach, date) : null };
  });
}

/** The breaches whose rule no longer holds. One whose KPI has merely lost its value has not recovered. */
export function recovered<Each extends Breach>(breaches: Each[], flags: Flag[], metrics: Metric[]): Each[] {
  const find = indexMetrics(metrics);
  const standing = new Set(flags.map(flagIdentity));
  return breaches.filter(
    (breach) =>
      !standing.has(flagIdentity(breach)) && !(find(breach.kpi, breach.subject) ?? find(breach.kpi))?.detail.missing,
  );
}
