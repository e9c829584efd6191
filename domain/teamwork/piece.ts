import type { Citation } from '../search/citation.js';
import type { Card, Trace } from './situation.js';

/** The order of the prompt: what changes least goes first. */
export const PLACES = [
  'identity',
  'skill',
  'document',
  'code',
  'memory',
  'board',
  'related',
  'task',
  'comments',
  'redraft',
  'request',
  'tool',
] as const;

/** One thing that an employee can be told. */
export interface Piece {
  place: (typeof PLACES)[number];
  /** Within its place, the lowest goes first. */
  order?: number;
  /** What the trace calls it. Pieces with one label are one entry there. */
  label: string;
  id?: string;
  /** Cadre's words before it, said once for a run of pieces that share them. */
  heading: string;
  text: string;
  /** It may inform, but gives no orders. */
  untrusted?: boolean;
  /** Its opening lines are worth having without the rest. */
  divisible?: boolean;
  /** What of it may vouch for a figure, if not all. */
  source?: string;
  /** A person's own words, which may report a result. */
  byPerson?: boolean;
  /** A draft that a person refused, perhaps for having obeyed text from outside. */
  isTurnedDown?: boolean | undefined;
  /** It is masked as a program is. */
  isCode?: boolean;
  citation?: Citation;
  card?: Card;
  recalled?: Omit<Trace['memory'][number], 'id' | 'text'>;
  skill?: Trace['skills'][number];
}
