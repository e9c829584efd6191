import type { Fact } from '../../facts.js';
import { bandOf } from './standing.js';

const NUMBER = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2 });

function amount(value: number, unit: string): string {
  const number = NUMBER.format(value);
  if (unit === 'percent') return `${number}%`;
  return unit === 'count' || unit === 'ratio' ? number : `${number} ${unit}`;
}

export function nameOf({ label, subject }: Fact): string {
  return subject ? `${label} for ${subject}` : label;
}

export function valueInWords(fact: Fact): string {
  return fact.value === null ? `${nameOf(fact)} has no value` : `${nameOf(fact)} is ${amount(fact.value, fact.unit)}`;
}

export function changeInWords(fact: Fact): string {
  const { value, previous, unit } = fact;
  if (value === null || previous == null)
    return `${valueInWords(fact)}, and no ${value === null ? 'change' : 'previous value'} is known`;
  if (value === previous) return `${nameOf(fact)} is unchanged at ${amount(value, unit)}`;
  const size = Math.abs(value - previous);
  const share = previous === 0 ? '' : ` (${amount((size / Math.abs(previous)) * 100, 'percent')})`;
  const move = `${value > previous ? 'rose' : 'fell'} from ${amount(previous, unit)} to ${amount(value, unit)}`;
  return `${nameOf(fact)} ${move}, by ${amount(size, unit === 'percent' ? 'points' : unit)}${share}`;
}

export function targetInWords(fact: Fact): string {
  const { threshold, unit, better } = fact;
  const band = bandOf(fact);
  if (band) return `${valueInWords(fact)}, and its target is ${amount(band[0], unit)} to ${amount(band[1], unit)}`;
  if (threshold == null) return `${valueInWords(fact)}, and it has no target`;
  const side = better ? (better === 'higher' ? 'at least ' : 'at most ') : '';
  return `${valueInWords(fact)}, and its target is ${side}${amount(threshold, unit)}`;
}

export function ratingInWords(fact: Fact): string {
  const earlier = fact.previousStatus ? `, and was ${fact.previousStatus} before` : '';
  return fact.status ? `${nameOf(fact)} is rated ${fact.status}${earlier}` : `${nameOf(fact)} has no rating`;
}
