import { MOST_COUNTED, type TaskStatus } from '../../../domain/board/tasks.js';
import type { Board, Card } from '../tasks/task-words.js';

export type Column = Board['columns'][number];

export interface Place {
  status: TaskStatus;
  /** The card that it goes directly under. Null is the top. */
  afterId: string | null;
}

export interface Move extends Place {
  /** As it stood on the screen when it was moved. */
  card: Card;
}

/** The columns as they will be once the server has made the move. Making it twice changes nothing more. */
export function withMove(columns: Column[], { card, status, afterId }: Move): Column[] {
  const latest = columns.flatMap(({ items }) => items).find(({ id }) => id === card.id);
  if (!latest) return columns;
  return columns.map((column) => {
    const items = column.items.filter(({ id }) => id !== card.id);
    if (column.status === status)
      items.splice(items.findIndex(({ id }) => id === afterId) + 1, 0, { ...latest, status });
    const gained = column.count < MOST_COUNTED ? items.length - column.items.length : 0;
    return { ...column, items, count: column.count + gained };
  });
}

export function staysPut(columns: Column[], { card, status, afterId }: Move): boolean {
  const items = columns.find((column) => column.status === status)?.items ?? [];
  const index = items.findIndex(({ id }) => id === card.id);
  return index >= 0 && (afterId === card.id || afterId === (items[index - 1]?.id ?? null));
}
