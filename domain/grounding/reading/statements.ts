import { type Item, type Spot, spotAt } from '../lexer/items.js';
import { DIRECTIONS, type Direction, IDIOMS, LEAD_IN, TARGET } from '../words/claim-words.js';
import { COMMANDS } from '../words/common-words.js';
import { comparisonAt } from './comparisons.js';
import { ratingAt, verdictAt } from './ratings.js';
import type { RoleHints } from './roles.js';

export type Side = 'above' | 'below' | 'beats' | 'misses';

export type Assertion =
  | { kind: 'direction'; direction: Direction }
  | { kind: 'rating'; rating: string; when: 'now' | 'before' | 'still' | 'newly' }
  | { kind: 'verdict'; verdict: 'good' | 'poor' | 'critical' }
  | { kind: 'comparison'; side: Side; against: 'target' | 'budget' | 'previous' | Item }
  | { kind: 'sign'; isNegative: boolean }
  | { kind: 'extreme'; isHighest: boolean }
  | { kind: 'record' }
  | { kind: 'missing' };

/** A claim that has no figure. */
export type Statement = Assertion & { isDenied: boolean };

const SUPPOSED =
  / (should|must|needs? to|could|may|might|would|will|can|if|unless|until|whether|to (keep|get|bring|avoid|stop|see)|aim|want|hope|before|once)\b/;
const DENIAL =
  / (not|never(?! been)|no|nor|neither|without|cannot|hardly|failed to|far from|yet to|rather than|instead of|stopped)( (?!only|#|@metric)\S+){0,3}$|^ neither /;
const PHRASAL_VERB =
  / ((follow|tak|sign|wrap|break|show|hold|lock|mak|add)\S*|made|set|tied|took|catch|broken|chase|write|written|sum|keep|held|used|eaten|drill|pay)( it| them)?$/;
/** "Fell short", "slipped into red" and "higher than the target" are judged by the words that follow. */
const HAS_OBJECT = new RegExp(
  `^(short|behind|due|within|outside|order|end|edge|bound|((from|to|into) (the )?)?@rating|(than ${LEAD_IN})?(${TARGET}|budget)|than (the |its )?[#@]\\S*) `,
);
const MISSING =
  /^(no (value|data|figure)|n\/a|unavailable|unknown|not (available|known|burning|be (computed|calculated|measured))) /;
const SIGN =
  /^(?:(negative|unprofitable|loss making|losing money)|positive|profitable|in the black) (?!trend|news|sign|note|side|#)/;

function directionAt({ item, led, follows }: Spot): Assertion | undefined {
  const direction = DIRECTIONS.get(item.text);
  if (!direction || HAS_OBJECT.test(follows)) return undefined;
  const isPurpose = / (to|for)$/.test(led) && !/ (continue\S*|failed|yet) to$/.test(led);
  const isOtherSense =
    (/^(up|down)$/.test(item.text) && PHRASAL_VERB.test(led)) ||
    (item.text === 'longer' && led.endsWith(' no')) ||
    (item.text === 'same' && !/^($|as |at )/.test(follows));
  return isPurpose || isOtherSense ? undefined : { kind: 'direction', direction };
}

function assertionAt(spot: Spot, hints: RoleHints): Assertion | undefined {
  if (spot.item.kind === 'rating') return ratingAt(spot, hints);
  const words = `${spot.item.text} ${spot.follows}`;
  const idiom = IDIOMS.find(({ pattern }) => pattern.test(words))?.word;
  if (idiom === 'good' || idiom === 'poor') return { kind: 'verdict', verdict: idiom };
  if (idiom) return { kind: 'direction', direction: idiom as Direction };
  const sign = SIGN.exec(words);
  if (sign) return spot.led.endsWith(' from') ? undefined : { kind: 'sign', isNegative: sign[1] !== undefined };
  return verdictAt(spot) ?? comparisonAt(spot) ?? directionAt(spot);
}

/** An order or a piece of advice says what should be, and asserts nothing in words. */
export function isCommand(items: Item[]): boolean {
  const hasVerb = items.some(({ text }) => /^(is|are|was|were|has|fell|rose|pushed|drove)$/.test(text));
  return COMMANDS.has(items[0]?.text ?? '') && items.length > 1 && !hasVerb;
}

export function statementsIn(items: Item[], hints: RoleHints): Statement[] {
  if (isCommand(items)) return [];
  return items.flatMap(({ kind, text }, index): Statement[] => {
    if (kind !== 'word' && kind !== 'rating' && text !== 'no') return [];
    const spot = spotAt(items, index);
    if (MISSING.test(`${text} ${spot.follows}`))
      return hints.usual === 'current' ? [{ kind: 'missing', isDenied: false }] : [];
    const assertion = assertionAt(spot, hints);
    return assertion && !SUPPOSED.test(spot.led) ? [{ ...assertion, isDenied: DENIAL.test(spot.led) }] : [];
  });
}
