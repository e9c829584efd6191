import type { Analysis } from '../analysis.js';
import type { IsoDate } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import { applyDirectives, directFlags } from '../memory/apply.js';
import { problemOf } from '../memory/check-directive.js';
import type { Memory } from '../memory/memory.js';
import { renamedMemory, withoutBelied } from '../memory/recall.js';
import { computeMetrics } from '../metrics/compute.js';
import type { Dataset } from '../metrics/dataset.js';
import type { Aliases } from '../names.js';
import type { Baseline, Findings, Flag } from '../results.js';
import { renamed } from '../scorecard/baseline.js';
import { flagIdentity, raiseFlags } from '../scorecard/escalation.js';
import { rateMetrics } from '../scorecard/rating.js';

/** What a past analysis pinned. Both sides are given the same. */
export interface PastDay {
  date: IsoDate;
  /** In the books' own currency, unless one is named. */
  dataset(currency?: string): Dataset;
  /** Of its data, settings and directives. */
  inputsHash: string;
  aliases: Aliases;
  memory: Memory;
  missedDates: IsoDate[];
  /** As they were raised then, which says what people had snoozed. */
  flags: Flag[];
  nameOrganization(findings: Findings): string;
}

export interface StoredDay {
  day: PastDay;
  /** What the real run was compared with. */
  baseline: Baseline | null;
}

/** The analysis's steps from `computeKpis` to `checkEscalations`, with nothing stored. */
export function scoreDay(usual: EmployeeConfig, day: PastDay, earlier: Baseline | null): Analysis {
  const { date, aliases, missedDates } = day;
  const pinned = day.memory.directives.filter((directive) => problemOf(usual, directive) === null);
  const config = applyDirectives(usual, pinned);
  const { metrics: computed, findings } = computeMetrics(usual, day.dataset(), earlier);
  const baseline = earlier && renamed(earlier, computed, aliases);
  const memory = renamedMemory({ ...day.memory, directives: pinned }, computed, aliases);
  const metrics = rateMetrics(config.scorecard, computed, baseline);

  const snoozes = new Map(day.flags.map((flag) => [flagIdentity(flag), flag.snoozed]));
  const raised = raiseFlags(config, metrics, baseline).map((flag) => ({
    ...flag,
    snoozed: snoozes.get(flagIdentity(flag)) ?? null,
  }));
  const flags = directFlags(memory.directives, raised);
  const scored = { organization: day.nameOrganization(findings), date, config, metrics, flags, findings, missedDates };
  return { ...scored, baseline, memory: withoutBelied(memory, scored) };
}

/** What later days are compared with, each flag dated from the day on which it was first raised. */
export function asBaseline({ date, metrics, flags, findings, baseline, memory }: Analysis): Baseline {
  const known = new Map(baseline?.flags.map((flag) => [flagIdentity(flag), flag.since]));
  const dated = flags.map((flag) => ({ ...flag, since: known.get(flagIdentity(flag)) ?? date }));
  return { date, metrics, flags: dated, findings, directives: memory.directives };
}
