import { type Item, type Spot, spotAt } from '../lexer/items.js';
import { DIRECTIONS } from '../words/claim-words.js';
import { isCommon } from '../words/common-words.js';
import { VERBS } from '../words/plain-words.js';
import { MEASURE_TERMS, termOf } from '../words/terms.js';
import { DAYS_IN, isDuration } from '../words/units.js';
import type { Metric } from './catalog.js';

/** Words that make a clause about something that has no fact: "*Zephyr App* has burned", "*gross* margin". */
export interface Stranger {
  raw: string;
  /** A proper name or a known kind of measure. Otherwise it is only a word that was not recognized. */
  isCertain: boolean;
}

const FLOW_VERB = /^(spent|spend(ing)?|burn(ed|ing)|paid|collected|earned|borrowed|invested|saved|billed|invoiced)$/;
export const FLOW_LABEL = /revenue|sales|expense|cost|spend|burn|profit|income|payroll|collect|bill|\b[ma]rr\b/i;
const RATE =
  /^((per|a|each|every) (day|week|month|quarter|year|head|person) (?!ago|earlier|before|later)|(monthly|weekly|annually) $)/;
const RATE_LABEL = /\b(per|rate|mrr|arr|burn|daily|weekly|monthly|annual)\b/i;
const COUNTED = / #( in| of)?$/;

const isCapitalized = (item?: Item): boolean => item?.kind === 'word' && /^\p{Lu}/u.test(item.raw);
const isVerb = (item?: Item): boolean => VERBS.has(item?.text ?? '') || DIRECTIONS.has(item?.text ?? '');
const hasLabel = (items: Item[]): boolean => items.some(({ kind }) => kind === 'metric');

function isOwn(item: Item | undefined, metrics: Metric[]): boolean {
  const term = item?.kind === 'word' ? termOf(item.text) : undefined;
  return (
    item?.kind === 'metric' ||
    (term !== undefined && metrics.length > 0 && metrics.every(({ terms }) => terms.has(term)))
  );
}

/** Money that moved is not a balance: "we spent $412K in cash", "cash is $412K a month". */
function makesFlow({ items, index, item, led, follows }: Spot, metrics: Metric[]): boolean {
  const lacks = (kind: RegExp): boolean => !metrics.some(({ label }) => kind.test(label));
  const isOneWeek = item.text === 'this' && follows.startsWith('week ') && / (came to|was|totall?ed) #$/.test(led);
  if (isOneWeek)
    return items[index - 1]?.figure?.unit === 'money' && metrics.some(({ label }) => /\(last /.test(label));
  if (items[index + 1]?.figure?.unit === 'money' && FLOW_VERB.test(item.text)) return lacks(FLOW_LABEL);
  return items[index - 1]?.figure?.unit === 'money' && RATE.test(`${item.text} ${follows}`) && lacks(RATE_LABEL);
}

/** "Sales for the year" are not weekly sales, though they may have risen over the year. */
function isOtherPeriod({ items, item, led }: Spot, metrics: Metric[]): boolean {
  const days = DAYS_IN[`${item.text}s`];
  if (!days || !/ (for|over|during) (the|this)( last| past)?$/.test(led)) return false;
  const isOther = ({ periodDays }: Metric): boolean =>
    periodDays !== undefined && Math.abs(periodDays / days - 1) > 0.15;
  return metrics.some(isOther) && !items.some(({ text }) => DIRECTIONS.has(text));
}

/** Another measure may say what this one is made of: "2.4 months of expenses", "8% of revenue", "a 2% profit". */
function explains({ items, index, item, led, follows }: Spot, metrics: Metric[]): boolean {
  const has = (term: string): boolean => metrics.some(({ terms }) => terms.has(term));
  const unit = / # of( \S+)?$/.test(led)
    ? items.slice(0, index).findLast(({ figure }) => figure)?.figure?.unit
    : undefined;
  if (isDuration(unit) || (unit === 'percent' && /^(revenue|sales|capacity)$/.test(item.text))) return true;
  if (item.text === 'profit')
    return (has('margin') || has('incom')) && (led.endsWith('#') || follows.startsWith('of '));
  if (/^earn(s|ed|ing)$/.test(item.text)) return true;
  if (item.text === 'backlog') return metrics.some((metric) => metric.unit === 'count');
  if (item.text === 'invoices') return has('receivabl') && !led.endsWith('#');
  return /^(burn|spend)/.test(item.text) && / (at|current|this|present)( \S+)?$/.test(led);
}

function isOtherMeasure(spot: Spot, metrics: Metric[]): boolean {
  const { items, index, item, led } = spot;
  if (!MEASURE_TERMS.has(termOf(item.text) ?? '') || DIRECTIONS.has(item.text) || explains(spot, metrics)) return false;
  const touchesLabel = isOwn(items[index - 1], metrics) || isOwn(items[index + 1], metrics);
  return !hasLabel(items) || touchesLabel || COUNTED.test(led) || / @metric (is|are)$/.test(led);
}

/** Words that pick out another part: "revenue outside Leeds", "new tickets", "not on time". */
function isOtherPart({ items, index, item, follows }: Spot, metrics: Metric[]): boolean {
  const [next, afterNext] = [items[index + 1], items[index + 2]];
  if (/^(outside|excluding|except|without|besides) (of |for )?@(subject|name) /.test(`${item.text} ${follows}`))
    return true;
  if (item.text === 'average' && /^(client|customer|project|person|account) /.test(follows)) return true;
  if (item.text === 'not') return !hasLabel(items) && next?.text === 'on' && afterNext?.text === 'time';
  const counts = metrics.some(({ unit }) => unit === 'count') && items.some(({ figure }) => figure);
  return (
    counts &&
    /^(new|opened|closed|completed|finished|cancell?ed|fixed)$/.test(item.text) &&
    !/^(at|the|high|low) /.test(follows)
  );
}

function isOtherName({ items, index, item, led, follows }: Spot, isOpening: boolean): boolean {
  if (!isCapitalized(item) || isVerb(item)) return false;
  if (led.endsWith('@subject')) return true;
  if (isCommon(item.text)) return false;
  const actsAsName = isCapitalized(items[index + 1]) || /^('s|(has|is) (burned|used|over|under|at)) /.test(follows);
  return index > 0 || !isOpening || actsAsName;
}

/** An unknown word where it would change what is measured: before a label, as the subject, or as the thing counted. */
function isInTheWay({ items, index, item, led }: Spot, metrics: Metric[]): boolean {
  const [previous, next] = [items[index - 1], items[index + 1]];
  const isBareCount = previous?.figure && !previous.figure.unit && previous.figure.form !== 'none';
  if (isBareCount && /^(projects|clients|people|accounts)$/.test(item.text))
    return !metrics.some(({ terms }) => terms.has('headcount'));
  if (isCommon(item.text)) return false;
  if (isBareCount && item.text.endsWith('s')) return true;
  if ((previous?.text === '#' && !hasLabel(items) && !item.text.endsWith('ing')) || / # (for|among)( the)?$/.test(led))
    return true;
  const isSubject = index === 0 && isVerb(next);
  if (/(ed|ing)$/.test(item.text)) return isSubject && (isCapitalized(item) || VERBS.has(next?.text ?? ''));
  if (isSubject) return true;
  if (isOwn(next, metrics) || (isOwn(previous, metrics) && VERBS.has(next?.text ?? ''))) return true;
  if (hasLabel(items)) return / @metric (for|in|of|at|on|from)( the| new| our)?$/.test(led);
  const leads = !items.slice(0, index).some((each) => each.figure || each.kind === 'subject' || isVerb(each));
  return (leads && !items.some((each) => isOwn(each, metrics))) || (COUNTED.test(led) && item.text.endsWith('s'));
}

/** `isOpening`: the clause starts a sentence, so a capital on its first word means nothing. */
export function findStranger(items: Item[], metrics: Metric[], isOpening: boolean): Stranger | undefined {
  let found: Stranger | undefined;
  for (const [index, item] of items.entries()) {
    if (item.kind !== 'word' || isOwn(item, metrics)) continue;
    if (items[index - 1]?.text === 'not' && item.text.endsWith('ing')) continue;
    const spot = spotAt(items, index);
    const raw = isCapitalized(items[index + 1]) ? `${item.raw} ${items[index + 1]?.raw}` : item.raw;
    if (
      isOtherName(spot, isOpening) ||
      isOtherMeasure(spot, metrics) ||
      isOtherPart(spot, metrics) ||
      isOtherPeriod(spot, metrics) ||
      makesFlow(spot, metrics)
    )
      return { raw, isCertain: true };
    if (!found && isInTheWay(spot, metrics)) found = { raw, isCertain: false };
  }
  return found;
}
