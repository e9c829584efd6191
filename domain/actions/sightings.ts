import type { Analysis } from '../analysis.js';
import { limitsMoved } from '../memory/apply.js';
import type { Directive } from '../memory/memory.js';
import type { Flag } from '../results.js';
import { flagIdentity } from '../scorecard/escalation.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import { type Breach, hasWorsened } from './breaches.js';

// The end of a run stores what these decide, and a replay keeps it in memory.

export interface Sighted<Known> {
  flag: Flag;
  title: string;
  /** Its KPI today. */
  reading: Pick<Breach, 'value' | 'status'>;
  /** Undefined on its first day. */
  known: Known | undefined;
  worse: boolean;
}

/** Each flag beside the breach that stands for it. On a quiet day, and while it is snoozed, none gets worse. */
export function sightFlags<Known extends Breach>(
  { config, metrics }: Pick<Analysis, 'config' | 'metrics'>,
  flags: Flag[],
  standing: Known[],
  quiet: boolean,
): Sighted<Known>[] {
  const find = indexMetrics(metrics);
  const byIdentity = new Map(standing.map((breach) => [flagIdentity(breach), breach]));
  return flags.map((flag) => {
    const [known, metric] = [byIdentity.get(flagIdentity(flag)), find(flag.kpi, flag.subject)];
    return {
      flag,
      title: config.escalation[flag.rule]?.title ?? flag.rule,
      reading: { value: metric?.value ?? null, status: metric?.status ?? null },
      known,
      worse: known !== undefined && !quiet && !flag.snoozed && hasWorsened(config, known, metric),
    };
  });
}

/** Why a breach has ended. Only a recovery is news. `seenUnder` are the directives of its last day. */
export function endOf(
  { config, memory }: Analysis,
  breach: Breach,
  seenUnder: Directive[],
): 'limits_moved' | 'rule_removed' | 'recovery' {
  if (limitsMoved(config, seenUnder, memory.directives, breach)) return 'limits_moved';
  return config.escalation[breach.rule] ? 'recovery' : 'rule_removed';
}
