import type { Fact } from '../../facts.js';
import type { Item } from '../lexer/items.js';
import type { Catalog } from '../reading/catalog.js';
import type { Claim } from '../reading/claims.js';
import type { Statement } from '../reading/statements.js';
import type { Topic } from '../reading/topics.js';
import { describes } from './precision.js';
import { judgeStatement } from './statement.js';
import { nameOf } from './wording.js';

/** A claim about how many facts something holds for: "two projects are over budget", "all KPIs are green". */
export interface Tally {
  quantity: Item;
  statement: Statement;
  among: Fact[];
}

const QUANTIFIED =
  /^(?:only |just |there (?:is|are) |we have )?(?:(?:everything|nothing)(?! else)|(?:#|all|every|each|both|no|none|a|an)(?: of)?(?: the| our)?(?: #)?(?: active)? (kpi|metric|indicator|project|client|people|person|account)s?) /;

const AT_EACH = /^@metric (?:at|for|in|on) (?:both|all|each|every) (\S+) /;
const ALL = /^(all|every|everything|each|both)$/;

function population(noun: string, topic: Topic, catalog: Catalog): Fact[] {
  if (/kpi|metric|indicator/.test(noun)) return catalog.ratedOverall;
  const metrics = topic.isNamed ? topic.tiers.flat() : (catalog.byTerm.get(noun) ?? []);
  const metric = [...metrics, ...(catalog.byTerm.get(noun) ?? [])].find(({ bySubject }) => bySubject.length > 0);
  return metric?.bySubject ?? [];
}

export function readTally(items: Item[], claims: Claim[], topic: Topic, catalog: Catalog): Tally | undefined {
  const statement = claims.find((claim) => claim.kind !== 'figure');
  if (!statement || claims.some((claim) => claim.kind === 'figure' && claim.figure.unit)) return undefined;
  const words = `${items.map(({ text }) => text).join(' ')} `;
  const match = QUANTIFIED.exec(words) ?? AT_EACH.exec(words);
  const [quantity, ...more] = items.filter(({ figure }) => figure);
  if (!match || more.length > 0) return undefined;
  const isDenied = statement.isDenied && items.some(({ text }) => text === 'not');
  const among = population(match[1] ?? 'kpi', topic, catalog);
  return {
    quantity: quantity ?? items.find(({ text }) => ALL.test(text)) ?? (items[0] as Item),
    statement: { ...statement, isDenied },
    among,
  };
}

/** Counting is done once for each statement, or a text that repeats one would take quadratic time. */
const counted = new WeakMap<Fact[], Map<string, Fact[]>>();

function factsThatHold(statement: Statement, among: Fact[]): Fact[] {
  const known = counted.get(among) ?? new Map<string, Fact[]>();
  const key = JSON.stringify(statement, (name, value) =>
    name === 'against' && typeof value === 'object' ? '' : value,
  );
  const matching = known.get(key) ?? among.filter((fact) => judgeStatement(statement, fact, []) === undefined);
  counted.set(among, known.set(key, matching));
  return matching;
}

/** Nothing if the count is right; otherwise what is true. */
export function judgeTally({ quantity, statement, among }: Tally): string | undefined {
  if (among.length === 0) return 'there are no facts to count for this';
  const matching = factsThatHold(statement, among);
  const isAll = ALL.test(quantity.text);
  const isRight = quantity.figure
    ? describes(quantity.figure, matching.length)
    : matching.length >= (isAll ? among.length : 1);
  const names = matching.slice(0, 5).map(nameOf).join('; ');
  return isRight ? undefined : `that is true of ${matching.length} of ${among.length}${names && ` (${names})`}`;
}
