import type { EmployeeConfig, Kpi } from '../employee/config.js';
import type { Collection, RecordKind } from '../records.js';
import { namesIn } from './expression.js';

/** A source that offers a kind and could not be read is a fault to report, unlike one that was never connected. */
function isOffered({ coverage, files, unread = [] }: Collection, kind: RecordKind): boolean {
  return kind in coverage || [...files, ...unread].some((each) => each.kind === kind);
}

function inputsOf({ formula, unless, count, per, ratedBy }: Kpi): (string | undefined)[] {
  const names = namesIn(`${formula ?? ''} + ${unless?.when ?? ''}`).variables;
  return [...names.map((name) => name.split('.')[0]), count?.kpi, per?.among, ratedBy];
}

/** The configuration less the optional measures that no source feeds, and less the KPIs that rest on those. */
export function withoutUnoffered(config: EmployeeConfig, data: Collection): EmployeeConfig {
  const absent = new Set<string | undefined>();
  for (const [key, { optional, kind }] of Object.entries(config.measures))
    if (optional && !isOffered(data, kind)) absent.add(key);
  for (const [key, kpi] of Object.entries(config.scorecard.kpis))
    if (inputsOf(kpi).some((input) => absent.has(input))) absent.add(key);

  const kept = <Item>(items: Record<string, Item>): Record<string, Item> =>
    Object.fromEntries(Object.entries(items).filter(([key]) => !absent.has(key)));
  const scorecard = { ...config.scorecard, kpis: kept(config.scorecard.kpis) };
  return { ...config, measures: kept(config.measures), scorecard };
}
