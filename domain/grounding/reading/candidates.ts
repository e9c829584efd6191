import { before, type Item } from '../lexer/items.js';
import { tokenize } from '../lexer/tokens.js';
import { GENERAL_TERMS, MEASURE_TERMS } from '../words/terms.js';
import type { Catalog, Metric } from './catalog.js';
import { termsOf } from './labels.js';

/** The metrics that words may mean, likeliest first. A figure's unit picks the first tier that it fits. */
export type Tiers = Metric[][];

/** A word that this many labels share tells none of them apart, and searching by it would be slow. */
const MOST_SHARED = 200;

const PROFITABLE = / (profitable|unprofitable|loss making|losing money)\b/;

function sharing(terms: string[], catalog: Catalog): Metric[] {
  const lists = terms.map((term) => catalog.byTerm.get(term) ?? []).filter((list) => list.length <= MOST_SHARED);
  return [...new Set(lists.flat())];
}

function best(metrics: Metric[], score: (metric: Metric) => number): Metric[] {
  const top = Math.max(...metrics.map(score));
  return metrics.filter((metric) => score(metric) === top);
}

/** Those that share most terms with the clause; among them, first those that it names in full. */
function ranked(metrics: Metric[], terms: string[]): Tiers {
  const closest = best(metrics, (metric) => terms.filter((term) => metric.terms.has(term)).length);
  return [closest.filter((metric) => metric.core.every((term) => terms.includes(term))), closest];
}

/** "Margin" can mean "Net margin", but "sales" cannot mean "Sales pipeline", nor "issues" "Overdue issues". */
function isNamedEnough({ core, required }: Metric, terms: string[]): boolean {
  const said = core.filter((term) => terms.includes(term));
  const rest = core.slice(core.findLastIndex((term) => terms.includes(term)) + 1);
  const isOnlyModifier =
    said.length === 1 &&
    MEASURE_TERMS.has(said[0] ?? '') &&
    !required.includes(said[0] ?? '') &&
    rest.some((term) => term === 'outstand' || !GENERAL_TERMS.has(term));
  return !isOnlyModifier && required.every((term) => terms.includes(term));
}

function profitMetrics(catalog: Catalog): Tiers {
  const metrics = sharing(['profit', 'margin', 'incom'], catalog).filter(({ terms }) => !terms.has('gross'));
  return metrics.length > 0 ? [metrics] : [];
}

function aroundLabel(label: Item, loose: string[], catalog: Catalog): Tiers {
  const named = label.metrics ?? [];
  const own = termsOf(tokenize(label.raw));
  const terms = [...new Set([...own, ...loose])];
  const longer = sharing(own, catalog).filter(
    (metric) => !named.includes(metric) && own.every((term) => metric.terms.has(term)),
  );
  const allowed = longer.filter((metric) => metric.required.every((term) => terms.includes(term)));
  const extra = loose.filter((term) => !named.some((metric) => metric.terms.has(term)));
  const extended = allowed.filter((metric) =>
    extra.some(
      (term) =>
        metric.core.includes(term) && (!GENERAL_TERMS.has(term) || metric.core.every((each) => terms.includes(each))),
    ),
  );
  return [...ranked(extended, terms), named, allowed];
}

/** The metrics that a clause's own words point to: by a label, or by a label's words in any order. */
export function candidates(items: Item[], subject: string | undefined, carried: Metric[], catalog: Catalog): Tiers {
  const ofLoss = items.some(({ figure }) => figure?.sign === 'loss') ? ['profit', 'incom'] : [];
  const loose = [...new Set([...termsOf(items), ...ofLoss])].filter((term) => catalog.byTerm.has(term));
  const label = items.find((item) => item.kind === 'metric');
  if (label) return aroundLabel(label, loose, catalog).filter((tier) => tier.length > 0);

  if (loose.length === 0) return PROFITABLE.test(before(items, items.length)) ? profitMetrics(catalog) : [];
  const telling = loose.filter(
    (term) =>
      !GENERAL_TERMS.has(term) &&
      (!term.startsWith('#') ||
        loose.length > 1 ||
        carried.length === 0 ||
        items.filter((item) => item.figure).length > 1),
  );
  const all = sharing(loose, catalog).filter(
    (metric) =>
      telling.some((term) => metric.terms.has(term) && (!term.startsWith('#') || metric.required.includes(term))) ||
      metric.core.filter((term) => loose.includes(term)).length >= Math.min(metric.core.length || 1, 2),
  );
  const allowed = all.filter((metric) => carried.includes(metric) || isNamedEnough(metric, loose));
  if (allowed.length === 0 && PROFITABLE.test(before(items, items.length))) return profitMetrics(catalog);
  const theirs = allowed.filter((metric) => subject && metric.facts.has(subject));
  const [full = [], closest = []] = ranked(theirs.length > 0 ? theirs : allowed, loose);
  return [full, closest.filter((metric) => carried.includes(metric)), closest].filter((tier) => tier.length > 0);
}
