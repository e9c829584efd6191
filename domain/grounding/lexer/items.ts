import type { Metric } from '../reading/catalog.js';
import type { Token } from './tokens.js';

export type Hedge = 'about' | 'nearly' | 'over' | 'under' | 'just over' | 'just under' | 'at least' | 'at most';

export interface Figure {
  /** Signed. A fraction is held as a percentage. */
  value: number;
  /** The last place shown. */
  step: number;
  form: 'digits' | 'scaled' | 'words' | 'fraction' | 'multiple' | 'none';
  /** `loss` is a minus that is said in words, as in "a loss of $5". */
  sign?: 'plus' | 'minus' | 'loss';
  unit?: string;
  /** The ISO codes that its currency sign or word can stand for. */
  currencies?: string[];
  hedge?: Hedge;
  /** The far end of a range. */
  upTo?: number;
}

/** A token, or a run of tokens that has been recognized. The `text` of a run is a placeholder such as `@metric` or `#`. */
export interface Item extends Omit<Token, 'kind'> {
  kind: Token['kind'] | 'metric' | 'subject' | 'name' | 'rating' | 'figure';
  figure?: Figure;
  metrics?: Metric[];
  /** A subject's key in the catalog, or a rating in lower case. */
  id?: string;
}

const REACH = 9;

/** The words that lead up to an item, for a pattern that ends in `$`. Each has a space before it. */
export function before(items: Item[], index: number): string {
  let text = '';
  for (let at = Math.max(0, index - REACH); at < index; at++) text += ` ${items[at]?.text}`;
  return text;
}

/** The words that follow an item, for a pattern that starts with `^`. Each has a space after it. */
export function after(items: Item[], index: number): string {
  let text = '';
  for (let at = index + 1; at <= index + REACH && at < items.length; at++) text += `${items[at]?.text} `;
  return text;
}

/** An item in its clause, with the words on each side. */
export interface Spot {
  items: Item[];
  index: number;
  item: Item;
  led: string;
  follows: string;
}

export function spotAt(items: Item[], index: number): Spot {
  return { items, index, item: items[index] as Item, led: before(items, index), follows: after(items, index) };
}
