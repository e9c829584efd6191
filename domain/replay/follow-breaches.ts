import { type Breach, recovered } from '../actions/breaches.js';
import { proposeFlag, proposeRecovery } from '../actions/flag-alerts.js';
import type { Proposal } from '../actions/proposal.js';
import { endOf, type Sighted, sightFlags } from '../actions/sightings.js';
import type { Analysis } from '../analysis.js';
import type { Recipient } from '../audiences.js';
import type { IsoDate } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import type { Directive } from '../memory/memory.js';
import { soundFlags } from '../report/ground-brief.js';
import type { Baseline } from '../results.js';
import { flagIdentity } from '../scorecard/escalation.js';

/** A breach that exists in one side of a replay alone. */
export interface Followed extends Breach {
  told: boolean;
  /** Those under which it was last seen. */
  directives: Directive[];
}

function opened({ flag, title, reading }: Sighted<Breach>, openedOn: IsoDate): Breach {
  const { rule, kpi, subject, subjectKind, priority } = flag;
  return {
    ...{ id: flagIdentity(flag), rule, kpi, subject, subjectKind, priority, openedOn, title, ...reading },
    ...{ worsenings: 0, snoozedUntil: null, snoozedUntilWorse: false },
  };
}

/** What stood before the first replayed day, of which people are taken to have heard. */
export function standingAt(config: EmployeeConfig, baseline: Baseline | null): Followed[] {
  if (!baseline) return [];
  return sightFlags({ config, metrics: baseline.metrics }, baseline.flags, [], true).map((sighted) => ({
    ...opened(sighted, sighted.flag.since ?? baseline.date),
    told: !sighted.flag.snoozed,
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
  const { metrics, date, memory } = analysis;
  const breaches = new Map(standing.map((breach) => [breach.id, breach]));
  const messages: Proposal[] = [];

  for (const sighted of sightFlags(analysis, soundFlags(analysis), standing, quiet)) {
    const { flag, known, worse } = sighted;
    const today = opened(sighted, date);
    const { value, status } = known && !worse ? known : today;
    const worsenings = (known?.worsenings ?? 0) + (worse ? 1 : 0);
    const breach = { ...today, value, status, worsenings, openedOn: known?.openedOn ?? date };
    const tells = !flag.snoozed && (worse || !known?.told);
    breaches.set(breach.id, { ...breach, told: tells || Boolean(known?.told), directives: memory.directives });
    if (tells) messages.push({ ...proposeFlag(analysis, flag, breach, allowlist), key: breach.id });
  }

  for (const breach of recovered(standing, analysis.flags, metrics)) {
    breaches.delete(breach.id);
    if (breach.told && endOf(analysis, breach, breach.directives) === 'recovery')
      messages.push({ ...proposeRecovery(analysis, breach, allowlist), key: breach.id });
  }
  return { breaches: [...breaches.values()], messages };
}
