import type { Fact } from '../../facts.js';
import { ratingKey } from '../reading/catalog.js';
import type { Side, Statement, Verdict } from '../reading/statements.js';
import { COLOURS, type Direction } from '../words/claim-words.js';
import { isDuration } from '../words/units.js';
import { bandOf, betterWay, isBudgetShare, meetsTarget, progress, rankOf } from './standing.js';
import { changeInWords, ratingInWords, targetInWords, valueInWords } from './wording.js';

/** Undefined where the fact cannot settle it, which fails whether the claim is made or denied. */
type Truth = boolean | undefined;

/** A move of less than this share may be called flat. */
const FLAT = 0.005;

function moved(direction: Direction, fact: Fact): Truth {
  if (direction === 'better' || direction === 'worse') {
    const gain = progress(fact);
    return gain === undefined ? undefined : direction === 'better' ? gain > 0 : gain < 0;
  }
  const { value, previous } = fact;
  if (value === null || previous == null) return undefined;
  if (direction === 'flat')
    return Math.abs(value - previous) <= (fact.unit === 'count' ? 0 : Math.abs(previous) * FLAT);
  if (direction === 'moved') return value !== previous;
  // A wait that is slower takes longer, but churn that is slower is less.
  const rising = isDuration(fact.unit) ? 'slower' : 'faster';
  return direction === 'up' || direction === rising ? value > previous : value < previous;
}

function isRated(status: string | null | undefined, rating: string): Truth {
  if (!status) return undefined;
  const key = ratingKey(status);
  return key === rating || (COLOURS.has(key) && rankOf(key) === rankOf(rating));
}

function rated({ rating, when, isDenied }: Statement & { kind: 'rating' }, fact: Fact): Truth {
  const [now, earlier] = [isRated(fact.status, rating), isRated(fact.previousStatus, rating)];
  if (when === 'before') return earlier;
  if (when === 'now' || isDenied) return now;
  return now && earlier !== (when === 'newly');
}

function stands(verdict: Verdict, fact: Fact): Truth {
  if (verdict === 'high' || verdict === 'low') {
    const [band, way] = [bandOf(fact), betterWay(fact)];
    if (band)
      return verdict === 'high' ? compares('above', fact.value, band[1]) : compares('below', fact.value, band[0]);
    return way && stands((verdict === 'high') === (way === 'higher') ? 'good' : 'poor', fact);
  }
  const rank = rankOf(fact.status);
  if (verdict === 'critical') return rank === undefined ? undefined : rank === 2;
  const isGood = rank === undefined ? meetsTarget(fact) : rank === 0;
  return isGood === undefined ? undefined : isGood === (verdict === 'good');
}

function compares(side: Side, value: number | null, base: number | null | undefined): Truth {
  if (value === null || base == null) return undefined;
  return side === 'above' ? value > base : value < base;
}

function compared({ side, against }: Statement & { kind: 'comparison' }, fact: Fact, others: Fact[]): Truth {
  if (side === 'at') return fact.value === null ? undefined : (bandOf(fact) ?? [fact.threshold]).includes(fact.value);
  const isPlain = side === 'above' || side === 'below';
  if (against === 'previous')
    return isPlain ? compares(side, fact.value, fact.previous) : moved(side === 'beats' ? 'better' : 'worse', fact);
  if (against === 'budget' && isBudgetShare(fact)) {
    if (fact.value === null) return undefined;
    return isPlain ? compares(side, fact.value, 100) : fact.value <= 100 === (side === 'beats');
  }
  if (against === 'budget') return undefined;
  if (against !== 'target')
    return others[0]?.unit === fact.unit ? compares(side, fact.value, others[0].value) : undefined;
  if (isPlain) return compares(side, fact.value, bandOf(fact)?.[side === 'above' ? 1 : 0] ?? fact.threshold);
  const meets = meetsTarget(fact);
  return meets === undefined ? undefined : meets === (side === 'beats');
}

function weigh(statement: Statement, fact: Fact, others: Fact[]): [Truth, (fact: Fact) => string] {
  const withOthers = (): string => [fact, ...others.slice(0, 1)].map(valueInWords).join(', and ');
  switch (statement.kind) {
    case 'direction':
      return [moved(statement.direction, fact), changeInWords];
    case 'rating':
      return [rated(statement, fact), ratingInWords];
    case 'verdict':
      return [stands(statement.verdict, fact), ratingInWords];
    case 'comparison': {
      const { against } = statement;
      return [
        compared(statement, fact, others),
        against === 'target' ? targetInWords : against === 'previous' ? changeInWords : withOthers,
      ];
    }
    case 'sign':
      return [compares(statement.isNegative ? 'below' : 'above', fact.value, 0), valueInWords];
    case 'extreme':
      return [fact.value === null || !fact.subject ? undefined : fact.value === others[0]?.value, withOthers];
    case 'record':
      return [undefined, () => `no fact goes back far enough to show that; ${changeInWords(fact)}`];
    case 'missing':
      return [fact.value === null, valueInWords];
  }
}

/** Nothing if the statement is right; otherwise what is true. `others` holds the fact that it is compared with. */
export function judgeStatement(statement: Statement, fact: Fact, others: Fact[]): string | undefined {
  const [truth, inWords] = weigh(statement, fact, others);
  return truth === !statement.isDenied ? undefined : inWords(fact);
}
