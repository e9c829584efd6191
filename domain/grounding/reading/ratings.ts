import type { Spot } from '../lexer/items.js';
import { COLOURS, DIRECTIONS, EARLIER, TARGET, VERDICTS } from '../words/claim-words.js';
import type { RoleHints } from './roles.js';
import type { Assertion } from './statements.js';

const IS_EARLIER = new RegExp(` ${EARLIER} `);
/** "A red flag" and "the green threshold" rate nothing. */
const OTHER_NOUN = new RegExp(`^(?!band|range)(flags?|light|tape|${TARGET}) `);
const NOT_THERE_YET = / (close to|near\S*|approaching|towards?|short of|edge of)$/;
/** A scorecard's own word, such as "watch" or "high", is also an ordinary word. */
const ORDINARY_USE = /^(@metric|the|this|it|out|for|list|news|priority) /;
export const PLEASANTRY =
  /^(news|sign|time|idea|thing|note|week|month|to (see|know|hear|note|say)|work|job|progress|morning|deal|priority)s? /;

function isPrevious({ led, follows }: Spot, hints: RoleHints): boolean {
  if (/ (from|out of)( the)?$/.test(led) || /^(→|to @rating) /.test(follows)) return true;
  if (/ (is|now|to|turned|went)( rated)?$/.test(led)) return false;
  const near = `${led.replace(/.*(#|@rating)/, '')} ${follows.replace(/(#|@rating|\b(since|from|as|like)\b).*/, '')}`;
  const isPast = / (was|were)( rated)?$/.test(led) && (hints.looksBack || (hints.hasValue && led.startsWith(' was')));
  return isPast || IS_EARLIER.test(near) || hints.usual === 'previous';
}

export function ratingAt(spot: Spot, hints: RoleHints): Assertion | undefined {
  const { item, led, follows } = spot;
  const rating = item.id ?? '';
  if (OTHER_NOUN.test(follows) || NOT_THERE_YET.test(led)) return undefined;
  if (!COLOURS.has(rating) && (ORDINARY_USE.test(follows) || / (a|(?<!(@rating|ed|went|fell|rose) )to)$/.test(led)))
    return undefined;
  if (isPrevious(spot, hints)) return { kind: 'rating', rating, when: 'before' };
  if (/ (still|stay\S*|remain\S*)( rated| at| in| the){0,2}$/.test(led))
    return { kind: 'rating', rating, when: 'still' };
  return { kind: 'rating', rating, when: / (turned|went|gone|became|into|to)( the)?$/.test(led) ? 'newly' : 'now' };
}

/** "Healthy" or "critical", said of the fact and not of the news, a move or the target. */
export function verdictAt({ items, index, item, follows }: Spot): Assertion | undefined {
  const verdict = VERDICTS.get(item.text);
  if (!verdict || PLEASANTRY.test(follows) || OTHER_NOUN.test(follows)) return undefined;
  return DIRECTIONS.has(items[index + 1]?.text ?? '') ? undefined : { kind: 'verdict', verdict };
}
