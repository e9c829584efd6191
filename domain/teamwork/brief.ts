import type { BoardActionType } from '../actions/catalogue.js';
import type { Tier } from '../models/request.js';
import type { Card } from './situation.js';

/** What a reply is checked against. It is plain JSON, so that it can be stored between a run's steps. */
export interface Brief {
  /** The subject of the draft. */
  title: string;
  /** The actions that the reply may take, the likeliest first. */
  offers: BoardActionType[];
  /** Those to which a skill gave more risk than the catalogue does. */
  guarded: BoardActionType[];
  /** The texts that it was shown and may take a figure from. */
  sources: string[];
  /** The comments by people that it was shown. */
  reports: string[];
  /** The other tasks that it was shown. */
  cards: Card[];
  hasSkill: boolean;
  /** What its skills suggest. */
  tier?: Tier;
  /** Some of the task's own text did not fit. */
  isCut: boolean;
  /** A tool's result is among what it was shown, so its work waits for a person. */
  hasReadResult?: boolean;
  /** Why the task's text makes any result wait for a person. */
  hazard: string | null;
}
