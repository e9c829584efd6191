import { counted } from '../report/words.js';

/** How many handoffs one piece of work may go through before a person must look. */
export const MOST_HOPS = 8;
/** Work that is handed back once to be mended crosses its first link again. A third time is a loop. */
const MOST_CROSSINGS = 2;

export interface Passage {
  linkId: string;
  /** The links that the work has crossed already. */
  trail: string[];
  /** The link's earlier handoffs in the hour before this one. */
  lastHour: number;
  perHour: number;
}

export interface Stop {
  guard: 'cycle' | 'hops' | 'rate';
  reason: string;
}

export function checkHandoff({ linkId, trail, lastHour, perHour }: Passage): Stop | null {
  if (trail.filter((id) => id === linkId).length >= MOST_CROSSINGS)
    return { guard: 'cycle', reason: `This work is going in a circle: it has come this way ${MOST_CROSSINGS} times.` };
  if (trail.length >= MOST_HOPS)
    return { guard: 'hops', reason: `This work has been handed on ${MOST_HOPS} times, which is the limit.` };
  if (lastHour >= perHour)
    return { guard: 'rate', reason: `The link is over its limit of ${counted(perHour, 'handoff')} an hour.` };
  return null;
}
