import type { Fact } from '../../facts.js';
import type { Figure } from '../lexer/items.js';
import type { Role } from '../reading/roles.js';
import { DAYS_IN, isCurrency } from '../words/units.js';
import { describes } from './precision.js';
import { bandOf, betterWay, isBudgetShare } from './standing.js';
import { changeInWords, targetInWords, valueInWords } from './wording.js';

/** What turns a fact's unit into a figure's, if the two can be compared. */
function conversion({ unit, currencies }: Figure, factUnit: string): number | undefined {
  if (unit === undefined || unit === factUnit) return 1;
  if (unit === 'money') return isCurrency(factUnit) && currencies?.includes(factUnit) ? 1 : undefined;
  const [from, to] = [DAYS_IN[factUnit], DAYS_IN[unit]];
  return from && to ? from / to : undefined;
}

function isDifference(role: Role): boolean {
  return role === 'change' || role === 'gap' || role === 'budget gap';
}

/** Whether a figure in this role could be about a fact in this unit. */
export function fits(figure: Figure, role: Role, unit: string): boolean {
  if (role.startsWith('times') || role === 'window') return true;
  if (isDifference(role) && (figure.unit === 'percent' || (figure.unit === 'points' && !isCurrency(unit)))) return true;
  return conversion(figure, unit) !== undefined;
}

function isLevel(figure: Figure, actual: number | null | undefined, fact: Fact): boolean {
  const factor = conversion(figure, fact.unit);
  if (actual == null || factor === undefined) return false;
  const landmarks = [fact.threshold ?? 0, ...(fact.limits ?? []), ...(fact.unit === 'percent' ? [100] : [])];
  // A converted duration is held to its real size: 20 months is not "2 years".
  const step = factor === 1 ? figure.step : Math.min(figure.step, Math.abs(figure.value) * 0.1);
  if (figure.sign === 'loss' && /loss|deficit/i.test(fact.label))
    return describes({ ...figure, value: -figure.value }, actual);
  return describes({ ...figure, step }, actual * factor, landmarks);
}

/** A percentage is relative, and points are absolute. The direction is judged from the words, or here from a sign. */
function isDistance(figure: Figure, base: number | null | undefined, fact: Fact): boolean {
  if (fact.value === null || base == null) return false;
  const difference = fact.value - base;
  if (figure.sign && Math.sign(difference) !== Math.sign(figure.value)) return false;
  const size = { ...figure, value: Math.abs(figure.value) };
  if (figure.unit === 'percent') return describes(size, Math.abs(difference / base) * 100);
  const factor =
    figure.unit === 'points' && fits(figure, 'change', fact.unit) && !DAYS_IN[fact.unit]
      ? 1
      : conversion(figure, fact.unit);
  return factor !== undefined && describes(size, Math.abs(difference) * factor);
}

function isTarget(figure: Figure, fact: Fact, edges: (number | null | undefined)[]): boolean {
  const band = bandOf(fact);
  const isEdge = (value: number, edge: number | null | undefined): boolean =>
    isLevel({ ...figure, value, hedge: undefined, upTo: undefined }, edge, fact);
  const { value, upTo } = figure;
  if (upTo === undefined) return edges.some((edge) => isEdge(value, edge));
  if (band) return isEdge(value, band[0]) && isEdge(upTo, band[1]);
  const all = [fact.threshold, ...(fact.limits ?? [])];
  return !fact.better && [value, upTo].every((end) => all.some((edge) => isEdge(end, edge)));
}

/** "At least" is wrong for a target that is a ceiling. */
function facesRightWay({ hedge, value }: Figure, fact: Fact): boolean {
  const band = bandOf(fact);
  const way = band ? (Math.abs(value - band[0]) < Math.abs(value - band[1]) ? 'higher' : 'lower') : betterWay(fact);
  if (hedge === 'at least' || hedge === 'over') return way !== 'lower';
  return hedge === 'at most' || hedge === 'under' ? way !== 'higher' : true;
}

function holds(figure: Figure, role: Role, fact: Fact): boolean {
  const { value, previous, threshold, limits = [] } = fact;
  const targets = [threshold, ...(bandOf(fact) ?? [])];
  const budget = isBudgetShare(fact) ? 100 : undefined;
  const isTimes = (base: number | null | undefined): boolean =>
    value !== null && base != null && describes(figure, value / base);
  switch (role) {
    case 'current':
      return isLevel(figure, value, fact);
    case 'previous':
      return isLevel(figure, previous, fact);
    case 'kept':
      return previous == null || isLevel(figure, previous, fact);
    case 'baseline':
      return isLevel(figure, previous, fact) || isTarget(figure, fact, targets);
    case 'aside':
      return isLevel(figure, value, fact) || isTarget(figure, fact, targets);
    case 'target':
      return isTarget(figure, fact, targets) && facesRightWay(figure, fact);
    case 'limit':
      return isTarget(figure, fact, [threshold, budget, ...limits]);
    case 'change':
      return isDistance(figure, previous, fact);
    case 'gap':
      return isDistance(figure, threshold, fact);
    case 'budget gap':
      return isDistance(figure, budget, fact);
    case 'budget left':
      return isLevel(figure, budget && value !== null ? budget - value : value, fact);
    case 'times previous':
      return isTimes(previous);
    case 'times target':
      return isTimes(threshold);
    case 'times budget':
      return isTimes(budget);
    case 'window':
      return false;
  }
}

/** Nothing if the figure is right; otherwise what is true. */
export function judgeFigure(figure: Figure, role: Role, fact: Fact): string | undefined {
  if (holds(figure, role, fact)) return undefined;
  if (/previous|kept|change|baseline/.test(role)) return changeInWords(fact);
  if (/target|limit|aside|^gap/.test(role)) return targetInWords(fact);
  const isStale = role === 'current' && isLevel(figure, fact.previous, fact);
  return isStale ? `that is the previous value; ${valueInWords(fact)}` : valueInWords(fact);
}
