import { after, before, type Item } from '../lexer/items.js';
import { DIRECTIONS } from '../words/claim-words.js';
import { isCommon, VERBS } from '../words/common-words.js';
import { MEASURE_TERMS, termOf } from '../words/terms.js';
import { isDuration } from '../words/units.js';
import { wordSet } from '../words/word-set.js';
import type { Metric } from './catalog.js';

/** Words that make a clause about something that has no fact: "*Zephyr App* has burned", "*gross* margin". */
export interface Stranger {
  raw: string;
  /** A proper name or a known kind of measure. Otherwise it is only a word that was not recognized. */
  isCertain: boolean;
}

/** Money that moved is not a balance: "we spent $412K in cash". */
const FLOWS = wordSet(
  'spent spend spending burned burning paid collected earned borrowed invested saved billed invoiced',
);
const FLOW_TERMS = ['revenu', 'expens', 'spend', 'burn', 'profit', 'incom', 'payroll', 'collection', 'bill'];

function strangerAt(items: Item[], index: number, metrics: Metric[], isOpening: boolean): boolean | undefined {
  const item = items[index] as Item;
  const isOwn = (other: Item | undefined): boolean =>
    other?.kind === 'metric' ||
    (other?.kind === 'word' && metrics.some((metric) => metric.terms.has(termOf(other.text) ?? '')));
  if (item.kind !== 'word' || isOwn(item)) return undefined;
  const [previous, next] = [items[index - 1], items[index + 1]];
  const [led, follows] = [before(items, index), after(items, index)];
  if (previous?.text === 'not' && item.text.endsWith('ing')) return undefined;
  const hasLabel = items.some(({ kind }) => kind === 'metric');
  const isCapital = /^\p{Lu}/u.test(item.raw);
  if (isCapital && previous?.kind === 'subject' && !VERBS.has(item.text) && !DIRECTIONS.has(item.text)) return true;

  if (
    FLOWS.has(item.text) &&
    next?.figure?.unit === 'money' &&
    !metrics.some(({ terms }) => FLOW_TERMS.some((term) => terms.has(term)))
  )
    return true;
  const isRate =
    previous?.figure?.unit === 'money' &&
    /^(per|a|each|every|monthly|weekly|annually)$/.test(item.text) &&
    /^((day|week|month|quarter|year|head|person) (?!ago|earlier|before|later)|$)/.test(follows);
  if (isRate && !metrics.some(({ label }) => /\b(per|rate|mrr|arr|burn|daily|weekly|monthly|annual)\b/i.test(label)))
    return true;

  const isCounted = / #( in| of)?$/.test(led);
  if (MEASURE_TERMS.has(termOf(item.text) ?? '') && !DIRECTIONS.has(item.text)) {
    // "2.4 months of expenses" says what the months are made of.
    if (/ # of( \S+)?$/.test(led) && isDuration(items.findLast((each, at) => at < index && each.figure)?.figure?.unit))
      return undefined;
    if (
      / (of|per) ?(\S+)?$/.test(led) &&
      metrics.some(({ unit }) => unit === 'percent') &&
      /^(revenue|sales|capacity)$/.test(item.text)
    )
      return undefined;
    if (
      item.text === 'profit' &&
      metrics.some(({ terms }) => terms.has('margin') || terms.has('incom')) &&
      (previous?.figure || next?.text === 'of')
    )
      return undefined;
    if (item.text === 'invoices' && metrics.some(({ terms }) => terms.has('receivabl')) && previous?.text !== '#')
      return undefined;
    if (/ (at|current|this|present)( \S+)?$/.test(led) && /^(burn|spend)/.test(item.text)) return undefined;
    if (!hasLabel || isOwn(previous) || isOwn(next) || isCounted || / @metric (is|are)$/.test(led)) return true;
  }
  if (isCommon(item.text)) return undefined;
  if (isCapital && !(isOpening && index === 0)) return true;
  const isSubject = VERBS.has(next?.text ?? '') || DIRECTIONS.has(next?.text ?? '');
  if (isCapital && (next?.text === "'s" || (next?.kind === 'word' && /^\p{Lu}/u.test(next.raw)))) return true;
  if (/(ed|ing)$/.test(item.text) && !(isCapital && isSubject)) return undefined;
  if (isOwn(next) || (isOwn(previous) && VERBS.has(next?.text ?? ''))) return false;
  if (index === 0 && isSubject) return isCapital && /^(has|is) (burned|used|over|under|at) /.test(follows);
  if (/ @metric (for|in|of|at|on)( the)?$/.test(led)) return false;
  if (hasLabel) return undefined;
  const isBeforeClaim = !items
    .slice(0, index)
    .some(({ kind, text }) => kind === 'figure' || kind === 'subject' || VERBS.has(text) || DIRECTIONS.has(text));
  return (isBeforeClaim && !items.some(isOwn)) || (isCounted && /s$/.test(item.text)) ? false : undefined;
}

/** `isOpening`: the clause starts a sentence, so a capital on its first word means nothing. */
export function findStranger(items: Item[], metrics: Metric[], isOpening: boolean): Stranger | undefined {
  let found: Stranger | undefined;
  for (const [index, item] of items.entries()) {
    const isCertain = strangerAt(items, index, metrics, isOpening);
    const next = items[index + 1];
    const raw = next?.kind === 'word' && /^\p{Lu}/u.test(next.raw) ? `${item.raw} ${next.raw}` : item.raw;
    if (isCertain) return { raw, isCertain };
    if (isCertain === false) found ??= { raw, isCertain };
  }
  return found;
}
