import type { IsoDate } from '../../domain/calendar.js';

export interface Point {
  date: IsoDate;
  value: number | null;
}

export function valued<Item extends { value: number | null }>(items: Item[]): (Item & { value: number })[] {
  return items.filter((item): item is Item & { value: number } => item.value !== null);
}
