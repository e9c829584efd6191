import type { Figure } from '../lexer/items.js';

/** How far "about" and "just over" may stretch, as a share of the figure. */
const LOOSE = 0.1;
/** "Over $1" is true of any balance and tells the reader nothing, so a bound must be within this factor. */
const FARTHEST_BOUND = 2;

function roundsTo(actual: number, shown: number, step: number): boolean {
  return Math.abs(actual - shown) <= (step / 2) * (1 + 1e-9) + Math.abs(shown) * 1e-14;
}

/** The place of the last digit that is not a zero: 10,000 for 410,000. */
function roundness(value: number, step: number): number {
  let place = step;
  while (
    value !== 0 &&
    place < Math.abs(value) &&
    Math.abs(value / (place * 10) - Math.round(value / (place * 10))) < 1e-9
  )
    place *= 10;
  return place;
}

function isExactly(actual: number, { value, step, form, unit }: Figure): boolean {
  if (form === 'scaled') return roundsTo(actual, value, Math.min(step, Math.abs(value) * LOOSE * 2));
  // "$412,000" is "$412K", but "$400,000" is not read as one significant digit.
  const size = Math.abs(value);
  const place = Math.min(
    roundness(value, step),
    Math.max(size < 1e4 ? 100 : 1000, 10 ** (Math.floor(Math.log10(size)) - 2)),
  );
  return roundsTo(actual, value, unit === 'money' && step === 1 && size > 1000 && place >= 100 ? place : step);
}

function isAbout(actual: number, figure: Figure): boolean {
  const { value, step, form } = figure;
  const place = roundness(value, step);
  const isFive = Math.round(Math.abs(value) / place) % 5 === 0;
  const reach = form === 'fraction' || form === 'multiple' ? step * 2.5 : place * (isFive ? 5 : 1);
  return isExactly(actual, figure) || roundsTo(actual, value, Math.min(reach, Math.abs(value) * LOOSE * 2));
}

/** Whether a figure, with its precision and hedge, is an honest way to write a value. `landmarks` are fair bounds at any distance. */
export function describes(figure: Figure, actual: number, landmarks: number[] = []): boolean {
  const { value, hedge, upTo } = figure;
  if (upTo !== undefined) return actual >= value && actual <= upTo;
  const ratio = actual / value;
  const isFair = value === 0 || landmarks.includes(value) || (ratio <= FARTHEST_BOUND && ratio >= 1 / FARTHEST_BOUND);
  const isClose = Math.abs(ratio - 1) <= LOOSE;
  switch (hedge) {
    case undefined:
      return isExactly(actual, figure);
    case 'about':
      return isAbout(actual, figure);
    case 'nearly':
      return ratio <= 1 && (isAbout(actual, figure) || ratio >= 0.97);
    case 'just over':
      return ratio > 1 && isClose;
    case 'just under':
      return ratio < 1 && isClose;
    case 'over':
      return actual > value && isFair;
    case 'under':
      return actual < value && isFair;
    case 'at least':
      return actual >= value && isFair;
    case 'at most':
      return actual <= value && isFair;
  }
}
