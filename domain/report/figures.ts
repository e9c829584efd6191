import type { Band } from '../employee/config.js';

const DECIMALS: Record<string, number> = { percent: 1, ratio: 2, months: 1, days: 1, hours: 1, count: 0 };
const formats = new Map<string, Intl.NumberFormat>();

function isMoney(unit: string): boolean {
  return !(unit in DECIMALS);
}

function print(value: number, unit: string, least: number, most: number): string {
  const key = `${unit} ${least} ${most}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat('en-US', {
      minimumFractionDigits: least,
      maximumFractionDigits: most,
      signDisplay: 'negative',
      ...(isMoney(unit) && { style: 'currency', currency: unit }),
    });
  formats.set(key, format);

  const digits = format.format(value);
  if (unit === 'percent') return `${digits}%`;
  if (unit === 'months' || unit === 'days' || unit === 'hours')
    return `${digits} ${digits === '1' ? unit.slice(0, -1) : unit}`;
  return digits;
}

export interface FigureStyle {
  cents?: boolean;
  /** Values that the figure must not be rounded onto: 69.96 is not printed as 70.0 beside a target of 70. */
  apartFrom?: number[];
}

export function formatFigure(value: number, unit: string, { cents, apartFrom = [] }: FigureStyle = {}): string {
  let decimals = DECIMALS[unit] ?? (cents ? 2 : 0);
  const blurs = (other: number): boolean => other !== value && other.toFixed(decimals) === value.toFixed(decimals);
  while (decimals < 6 && apartFrom.some(blurs)) decimals += isMoney(unit) ? 2 : 1;
  const whole = Number.isInteger(value) && (unit === 'days' || unit === 'hours');
  return print(value, unit, whole ? 0 : decimals, decimals);
}

/** A threshold, exactly as it was set. */
export function formatLimit(value: number, unit: string): string {
  return print(value, unit, 0, 6);
}

/** `at least 3 months`, `70% to 85%` */
export function formatBand({ min, above, max, below }: Band, unit: string): string {
  if (min !== undefined && max !== undefined) return `${formatLimit(min, unit)} to ${formatLimit(max, unit)}`;
  if (max === 0 && unit === 'count') return '0';
  const edges = { 'at least': min, above, 'at most': max, below };
  return Object.entries(edges)
    .flatMap(([words, edge]) => (edge === undefined ? [] : `${words} ${formatLimit(edge, unit)}`))
    .join(' and ');
}
