import { counted } from '../../domain/report/words.js';

const UNITS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day' };

/** `4h` is `4 hours`. */
export function periodInWords(period: string): string {
  return counted(Number.parseFloat(period), UNITS[period.slice(-1)] ?? '');
}
