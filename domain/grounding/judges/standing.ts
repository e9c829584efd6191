import type { Fact } from '../../facts.js';
import { ratingKey } from '../reading/catalog.js';
import { RANKS } from '../words/claim-words.js';

const LOWER_IS_BETTER =
  /overdue|past due|late|blocked|dso|outstanding|churn|attrition|turnover|burn|cost|expense|debt|defect|bug|error|incident|gap|over budget|backlog|complaint|refund|(response|resolution|cycle|lead|wait) time/i;
const HIGHER_IS_BETTER =
  /cash|runway|revenue|sales|margin|profit|income|ebit|earnings|utili[sz]ation|efficiency|billable|retention|satisfaction|nps|mrr|pipeline|win rate|velocity|uptime|conversion/i;

/** 0 for the best rating and 2 for the worst, where the word is a known one. */
export function rankOf(status: string | null | undefined): number | undefined {
  return status ? RANKS.get(ratingKey(status)) : undefined;
}

/** The two edges of the best rating, for a measure that can be too high as well as too low. */
export function bandOf({ limits = [], better, band }: Fact): [low: number, high: number] | undefined {
  if (band) return band;
  if (better || limits.length < 4 || limits.length % 2 === 1) return undefined;
  const [low = 0, high = 0] = limits.toSorted((a, b) => a - b).slice(limits.length / 2 - 1);
  return [low, high];
}

/** Which way is good news: as stated, else as the rating and the target imply, else as the label suggests. */
export function betterWay(fact: Fact): 'higher' | 'lower' | undefined {
  const { better, value, threshold, status, label, key } = fact;
  if (better) return better;
  const rank = rankOf(status);
  if (value !== null && threshold != null && value !== threshold && rank !== undefined) {
    return value > threshold === (rank === 0) ? 'higher' : 'lower';
  }
  if (LOWER_IS_BETTER.test(`${label} ${key}`)) return 'lower';
  return HIGHER_IS_BETTER.test(`${label} ${key}`) ? 'higher' : undefined;
}

export function meetsTarget(fact: Fact): boolean | undefined {
  const { value, threshold, status } = fact;
  const band = bandOf(fact);
  if (value !== null && band) return value >= band[0] && value <= band[1];
  const way = betterWay(fact);
  if (value !== null && threshold != null && value !== threshold && way)
    return value > threshold === (way === 'higher');
  const rank = rankOf(status);
  if (rank !== undefined) return rank === 0;
  return value !== null && value === threshold ? true : undefined;
}

/** Positive for an improvement, negative for the opposite. */
export function progress(fact: Fact): number | undefined {
  const { value, previous } = fact;
  const [rank, rankBefore] = [rankOf(fact.status), rankOf(fact.previousStatus)];
  if (value === null || previous == null)
    return rank === undefined || rankBefore === undefined ? undefined : rankBefore - rank;
  const band = bandOf(fact);
  if (band) {
    const distance = (from: number): number => Math.max(band[0] - from, from - band[1], 0);
    return distance(previous) - distance(value);
  }
  const way = betterWay(fact);
  return way && (way === 'higher' ? value - previous : previous - value);
}

/** Whether the fact is a percentage of a budget, so that 100 is the budget. */
export function isBudgetShare({ unit, label, key }: Fact): boolean {
  return unit === 'percent' && /burn|budget/i.test(`${label} ${key}`) && !/remain|left|variance|over/i.test(label);
}
