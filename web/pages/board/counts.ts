import { MOST_COUNTED } from '../../../domain/board/tasks.js';
import type { Column } from './moves.js';

/** `12`, or `500+` where the server stopped counting. */
export function countOf(columns: Column[]): string {
  const total = columns.reduce((sum, { count }) => sum + count, 0).toLocaleString('en-US');
  return columns.some(({ count }) => count >= MOST_COUNTED) ? `${total}+` : total;
}

export function summaryOf(columns: Column[], filtered: boolean): string {
  const all = countOf(columns);
  if (filtered) return all === '1' ? '1 task matches.' : `${all} tasks match.`;
  const open = countOf(columns.filter(({ status }) => status !== 'done'));
  return `${open} open, and ${countOf(columns.filter(({ status }) => status === 'done'))} done.`;
}
