/** A computed value that text may cite. Nothing else may appear as a figure in what an employee writes. */
export interface Fact {
  key: string;
  label: string;
  /** Other words for it, such as `runway` or `AR`. */
  synonyms?: string[];
  /** The client, project or person that it is about; none for the whole organization. */
  subject?: string | null;
  /** Null when it could not be computed: no figure may then be given for it. */
  value: number | null;
  /** An ISO currency code, or `percent`, `ratio`, `count`, `hours`, `days` or `months`. */
  unit: string;
  previous?: number | null;
  /** A rating: `green`, `amber` and `red` unless the scorecard names its own. */
  status?: string | null;
  previousStatus?: string | null;
  /** The target: the nearest edge of the best rating. */
  threshold?: number | null;
  /** Every edge between ratings, where there is more than the target. */
  limits?: number[];
  /** A target with two sides. Without it, the middle two of the limits are taken for them. */
  band?: [low: number, high: number];
  /** Which way is good news, so that "improved" and "worse" can be checked. */
  better?: 'higher' | 'lower';
}
