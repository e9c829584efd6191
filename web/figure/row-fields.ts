import { formatFigure } from '../../domain/report/figures.js';
import { capitalized } from '../../domain/report/words.js';
import type { ItemOf } from '../data/queries.js';
import { formatDay, formatMonth } from '../format/dates.js';
import type { Input } from './explained.js';

export type SourceRow = ItemOf<'GET /api/v1/runs/{id}/measures/{key}/rows'>;
type Kind = NonNullable<Input['measure']>['kind'];

/** The fields by which a person knows a row again in its file. */
const FIELDS: Record<Kind, string[]> = {
  ledger: ['month', 'account'],
  balance: ['date', 'account'],
  receivable: ['client', 'type', 'number', 'due'],
  time: ['date', 'person', 'project'],
  capacity: ['person', 'weeklyHours'],
  budget: ['project', 'start', 'end'],
  issue: ['key', 'summary', 'status', 'assignee', 'due'],
  message: ['date', 'from', 'subject', 'text'],
};

export function fieldsOf(kind: Kind | undefined, rows: SourceRow[]): string[] {
  return kind ? FIELDS[kind].filter((field) => rows.some(({ fields }) => (fields[field] ?? null) !== null)) : [];
}

export function fieldTitle(field: string): string {
  return field === 'weeklyHours' ? 'Weekly hours' : capitalized(field);
}

export function fieldText({ fields }: SourceRow, field: string): string {
  const value = fields[field] ?? '';
  if (typeof value === 'number') return formatFigure(value, 'hours');
  if (field === 'month') return formatMonth(String(value));
  return value && ['date', 'due', 'start', 'end'].includes(field) ? formatDay(String(value)) : String(value);
}
