import { chance, type Person, STORY } from './agency.js';

const SEASON_DAYS = 91;

/** Days from the anchor, both included. */
export interface Leave {
  first: number;
  last: number;
}

/** Each person's breaks, one a season, that touch the days from `from` to `to`. */
export function leaveOf(person: Person, from: number, to: number): Leave[] {
  const breaks: Leave[] = [];
  for (let season = Math.floor(from / SEASON_DAYS); season * SEASON_DAYS <= to; season++) {
    const days = 3 + Math.floor(chance(person.name, 'days off', season) * 7);
    const first = season * SEASON_DAYS + Math.floor(chance(person.name, 'leave', season) * (SEASON_DAYS - days));
    const last = first + days - 1;
    const onStage = person.part && last >= STORY.opens && first <= STORY.overload.to;
    if (!onStage && last >= from && first <= to) breaks.push({ first, last });
  }
  return breaks;
}
