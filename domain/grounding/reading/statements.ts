import { type Item, type Spot, spotAt } from '../lexer/items.js';
import { DIRECTIONS, type Direction, EARLIER, IDIOMS, LEAD_IN, PHRASAL_VERB, TARGET } from '../words/claim-words.js';
import { COMMANDS } from '../words/common-words.js';
import { comparisonAt } from './comparisons.js';
import { ratingAt, verdictAt } from './ratings.js';
import type { RoleHints } from './roles.js';

export type Side = 'above' | 'below' | 'beats' | 'misses' | 'at';

export type Verdict = 'good' | 'poor' | 'critical' | 'high' | 'low';

export type Assertion =
  | { kind: 'direction'; direction: Direction }
  | { kind: 'rating'; rating: string; when: 'now' | 'before' | 'still' | 'newly' }
  | { kind: 'verdict'; verdict: Verdict }
  | { kind: 'comparison'; side: Side; against: 'target' | 'budget' | 'previous' | Item }
  | { kind: 'sign'; isNegative: boolean }
  | { kind: 'extreme'; isHighest: boolean }
  | { kind: 'record' }
  | { kind: 'missing' };

/** A claim that has no figure. */
export type Statement = Assertion & { isDenied: boolean };

const SUPPOSED =
  / (should|must|needs? to|could|may|might|would|will|can|if|unless|until|whether|to (keep|get|bring|avoid|stop|see)|aim|want|hope|before|once)\b/;
const AIM =
  /^(improv|reduc|increas|grow|lower|rais|boost|gett|bring|cutt)ing [^#]*\b(priority|focus|goal|aim|key|essential|should|would|will)\b/;
const DENIAL =
  / (not|never(?! been)|no|nor|neither|without|cannot|hardly|fail(s|ed|ing) to|far from|yet to|rather than|instead of|stopped)( (?!only|#|@metric)\S+){0,3}$|^ neither /;
/** "Fell short", "slipped into red" and "higher than the target" are judged by the words that follow. */
const HAS_OBJECT = new RegExp(
  `^(short|behind|due|within|outside|order|end|edge|bound|((from|to|into) (the )?)?@rating|(than ${LEAD_IN})?(${TARGET}|budget)|than (the |its )?[#@]\\S*) `,
);
const MISSING =
  /^(no (value|data|figure)|n\/a|unavailable|unknown|not (available|known|burning|be (computed|calculated|measured))) /;
const SIGN =
  /^(?:(negative|unprofitable|loss making|losing money)|positive|profitable|in the black) (?!trend|news|sign|note|side|#)/;

/** "It was higher last time" turns the move around, so it is left unread. */
const OF_EARLIER = new RegExp(
  `^(?!.* (than|since|compared|versus|vs|against) )(.* )?(${EARLIER} (\\S+ ){1,2}(was|were) \\S+er|(was|were) \\S+er (\\S+ ){0,2}${EARLIER}) `,
);

function directionAt({ item, led, follows }: Spot): Assertion | undefined {
  const direction = DIRECTIONS.get(item.text);
  if (!direction || HAS_OBJECT.test(follows) || OF_EARLIER.test(`${led} ${item.text} ${follows}`)) return undefined;
  const isOtherSense =
    (/^(up|down)$/.test(item.text) && PHRASAL_VERB.test(led)) ||
    (item.text === 'longer' && led.endsWith(' no')) ||
    (item.text === 'same' && !/^($|as |at )/.test(follows));
  return isOtherSense ? undefined : { kind: 'direction', direction };
}

function assertionAt(spot: Spot, hints: RoleHints): Assertion | undefined {
  if (spot.item.kind === 'rating') return ratingAt(spot, hints);
  const words = `${spot.item.text} ${spot.follows}`;
  const idiom = IDIOMS.find(({ pattern }) => pattern.test(words))?.word;
  if (idiom === 'good' || idiom === 'poor') return { kind: 'verdict', verdict: idiom };
  if (idiom) return { kind: 'direction', direction: idiom as Direction };
  const sign = SIGN.exec(words);
  if (sign) return spot.led.endsWith(' from') ? undefined : { kind: 'sign', isNegative: sign[1] !== undefined };
  const isPurpose = / (to|for)$/.test(spot.led) && !/ (continu\S*|fail\S*|yet|compared|relative) to$/.test(spot.led);
  if (isPurpose && !/^(above|below|over|under|within) /.test(words)) return verdictAt(spot);
  return verdictAt(spot) ?? comparisonAt(spot) ?? directionAt(spot);
}

/** An order or a piece of advice says what should be, and asserts nothing in words. */
export function isCommand(items: Item[]): boolean {
  const words = items.map(({ text }) => text).join(' ');
  if (AIM.test(words)) return true;
  const hasVerb = /(?<! that) (is|are|was|were|has|fell|rose|pushed|drove)\b/.test(words);
  return COMMANDS.has(items[0]?.text ?? '') && items.length > 1 && !hasVerb;
}

export function statementsIn(items: Item[], hints: RoleHints): Statement[] {
  const isAdvice = isCommand(items);
  return items.flatMap(({ kind, text }, index): Statement[] => {
    if (kind !== 'word' && kind !== 'rating' && text !== 'no') return [];
    const spot = spotAt(items, index);
    // Advice to look into "the drop in cash" takes the drop for granted.
    const isGranted = spot.led.endsWith(' the') && spot.follows.startsWith('in @metric');
    if (isAdvice && !isGranted) return [];
    if (MISSING.test(`${text} ${spot.follows}`))
      return hints.usual === 'current' ? [{ kind: 'missing', isDenied: false }] : [];
    const assertion = assertionAt(spot, hints);
    return assertion && (isGranted || !SUPPOSED.test(spot.led.replace(/.* (see|noted?|say|mention) that/, '')))
      ? [{ ...assertion, isDenied: DENIAL.test(spot.led) }]
      : [];
  });
}
