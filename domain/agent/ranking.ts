import type { Scorecard } from '../employee/config.js';
import { factOf } from '../scorecard/facts.js';
import { rankOf } from '../scorecard/rating.js';
import type { Figure } from './figures.js';

export const ORDERS = ['most', 'least', 'worst', 'best'] as const;
export type Order = (typeof ORDERS)[number];

export type Direction = 'up' | 'down' | 'worse' | 'better' | 'any';

/** 1 where more is worse, -1 where less is, and 0 where the scorecard does not say. */
function badSide(scorecard: Scorecard, figure: Figure): number {
  const better = figure.name === figure.key && factOf(scorecard, figure).better;
  return better ? (better === 'lower' ? 1 : -1) : 0;
}

/** Higher is worse. With a target that has two sides, it is the distance from that target. */
function badness(scorecard: Scorecard, figure: Figure): number {
  const value = figure.value as number;
  const side = badSide(scorecard, figure);
  if (side !== 0) return side * value;
  const distance = Math.abs(value - (factOf(scorecard, figure).threshold ?? value));
  return rankOf(scorecard, figure.status) > 0 ? distance : -distance;
}

/** Whether the scorecard says which of its values are bad. */
export function canJudge(scorecard: Scorecard, figure: Figure): boolean {
  return figure.status !== null || badSide(scorecard, figure) !== 0;
}

/** The subjects that have a value. Equals stay in the order of their names. */
export function ranked(scorecard: Scorecard, figures: Figure[], order: Order): Figure[] {
  const sign = order === 'most' || order === 'worst' ? -1 : 1;
  const judged = order === 'worst' || order === 'best';
  return figures
    .filter(({ subject, value }) => subject !== null && value !== null)
    .map((figure) => ({ figure, score: judged ? badness(scorecard, figure) : (figure.value as number) }))
    .sort((a, b) => sign * (a.score - b.score) || `${a.figure.subject}`.localeCompare(`${b.figure.subject}`, 'en'))
    .map(({ figure }) => figure);
}

/** Whether a move was for the worse (1) or the better (-1); 0 where there was none, or the scorecard does not say. */
export function worsening(scorecard: Scorecard, figure: Figure): number {
  const { value, previous, status, previousStatus } = figure;
  const byValue = value === null || previous === null ? 0 : Math.sign(value - previous) * badSide(scorecard, figure);
  const byRating = status && previousStatus ? rankOf(scorecard, status) - rankOf(scorecard, previousStatus) : 0;
  return byValue || Math.sign(byRating);
}

/** The subjects that moved that way, the furthest first. */
export function movers(scorecard: Scorecard, figures: Figure[], direction: Direction): Figure[] {
  const moveOf = ({ value, previous }: Figure): number => (value === null || previous === null ? 0 : value - previous);
  const went = (figure: Figure): boolean => {
    if (direction === 'worse' || direction === 'better')
      return worsening(scorecard, figure) === (direction === 'worse' ? 1 : -1);
    return direction === 'any' ? moveOf(figure) !== 0 : Math.sign(moveOf(figure)) === (direction === 'up' ? 1 : -1);
  };
  return figures
    .filter((figure) => figure.subject !== null && went(figure))
    .sort((a, b) => Math.abs(moveOf(b)) - Math.abs(moveOf(a)));
}
