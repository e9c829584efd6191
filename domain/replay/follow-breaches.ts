import { type Breach, hasWorsened, recovered } from '../actions/breaches.js';
import { proposeFlag, proposeRecovery } from '../actions/flag-alerts.js';
import type { Proposal } from '../actions/proposal.js';
import type { Analysis } from '../analysis.js';
import type { Recipient } from '../audiences.js';
import type { IsoDate } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import { limitsMoved } from '../memory/apply.js';
import type { Directive } from '../memory/memory.js';
import { soundFlags } from '../report/ground-brief.js';
import type { Baseline, Flag, Metric } from '../results.js';
import { flagIdentity } from '../scorecard/escalation.js';
import { indexMetrics } from '../scorecard/metric-index.js';

/** A breach that exists in one side of a replay alone. */
export interface Followed extends Breach {
  told: boolean;
  /** Those under which it was last seen. */
  directives: Directive[];
}

function opened({ escalation }: EmployeeConfig, flag: Flag, metric: Metric | undefined, openedOn: IsoDate): Breach {
  const { rule, kpi, subject, subjectKind, priority } = flag;
  return {
    ...{ id: flagIdentity(flag), rule, kpi, subject, subjectKind, priority, openedOn },
    title: escalation[rule]?.title ?? rule,
    value: metric?.value ?? null,
    status: metric?.status ?? null,
    ...{ worsenings: 0, snoozedUntil: null, snoozedUntilWorse: false },
  };
}

/** What stood before the first replayed day, of which people are taken to have heard. */
export function standingAt(config: EmployeeConfig, baseline: Baseline | null): Followed[] {
  if (!baseline) return [];
  const find = indexMetrics(baseline.metrics);
  return baseline.flags.map((flag) => ({
    ...opened(config, flag, find(flag.kpi, flag.subject), flag.since ?? baseline.date),
    told: !flag.snoozed,
    directives: baseline.directives ?? [],
  }));
}

/** Opens, worsens and closes breaches as the end of a run does, in memory. Each message's key is its flag's identity. */
export function followBreaches(
  analysis: Analysis,
  standing: Followed[],
  allowlist: Recipient[],
  quiet: boolean,
): { breaches: Followed[]; messages: Proposal[] } {
  const { config, metrics, date, memory } = analysis;
  const find = indexMetrics(metrics);
  const breaches = new Map(standing.map((breach) => [breach.id, breach]));
  const messages: Proposal[] = [];

  for (const flag of soundFlags(analysis)) {
    const metric = find(flag.kpi, flag.subject);
    const today = opened(config, flag, metric, date);
    const known = breaches.get(today.id);
    const worse = known !== undefined && !quiet && !flag.snoozed && hasWorsened(config, known, metric);
    const { value, status } = known && !worse ? known : today;
    const worsenings = (known?.worsenings ?? 0) + (worse ? 1 : 0);
    const breach = { ...today, value, status, worsenings, openedOn: known?.openedOn ?? date };
    const tells = !flag.snoozed && (worse || !known?.told);
    breaches.set(breach.id, { ...breach, told: tells || Boolean(known?.told), directives: memory.directives });
    if (tells) messages.push({ ...proposeFlag(analysis, flag, breach, allowlist), key: breach.id });
  }

  for (const breach of recovered(standing, analysis.flags, metrics)) {
    breaches.delete(breach.id);
    const lifted = limitsMoved(config, breach.directives, memory.directives, breach);
    if (breach.told && !lifted && config.escalation[breach.rule])
      messages.push({ ...proposeRecovery(analysis, breach, allowlist), key: breach.id });
  }
  return { breaches: [...breaches.values()], messages };
}
