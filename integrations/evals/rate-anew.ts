import type { EmployeeConfig } from '../../domain/employee/config.js';
import type { Pack } from '../../domain/employee/pack.js';
import { expectAnew, ratedAnew } from '../../domain/evals/edit-cases.js';
import { type Entry, packEntries } from '../../domain/evals/plan.js';
import type { AnalysisTest } from '../../domain/evals/trial.js';
import { analysisOf, type DayLoader } from './judge.js';

/** What each case that no longer holds would have to expect, by its id. */
export async function findStale(
  entries: Entry[],
  config: EmployeeConfig,
  loadDay?: DayLoader,
): Promise<Map<string, AnalysisTest['expect']>> {
  const stale = new Map<string, AnalysisTest['expect']>();
  for (const { id, test } of entries) {
    if ('situation' in test) continue;
    const changes = ratedAnew(test.expect, await analysisOf({ config }, test, loadDay));
    if (Object.keys(changes).length > 0) stale.set(id, { ...test.expect, ...changes });
  }
  return stale;
}

/** The pack with its cases' ratings and flags as its present thresholds and rules give them. */
export async function rateAnew(pack: Pack, config: EmployeeConfig): Promise<{ pack: Pack; updated: string[] }> {
  const stale = await findStale(packEntries(pack), config);
  return {
    pack: [...stale].reduce((edited, [id, expect]) => expectAnew(edited, id, expect), pack),
    updated: [...stale.keys()],
  };
}
