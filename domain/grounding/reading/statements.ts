import { after, before, type Item } from '../lexer/items.js';
import {
  ABOVE,
  BEATS,
  BELOW,
  COLOURS,
  DIRECTIONS,
  type Direction,
  EARLIER,
  IDIOMS,
  LEAD_IN,
  MISSES,
  TARGET,
  VERDICTS,
} from '../words/claim-words.js';
import { COMMANDS } from '../words/common-words.js';
import type { RoleHints } from './roles.js';

export type Side = 'above' | 'below' | 'beats' | 'misses';

type Assertion =
  | { kind: 'direction'; direction: Direction }
  | { kind: 'rating'; rating: string; when: 'now' | 'before' | 'still' | 'newly' }
  | { kind: 'verdict'; verdict: 'good' | 'poor' | 'critical' }
  | { kind: 'comparison'; side: Side; against: 'target' | 'budget' | 'previous' | Item }
  | { kind: 'sign'; isNegative: boolean }
  | { kind: 'extreme'; isHighest: boolean }
  | { kind: 'missing' };

/** A claim that has no figure. */
export type Statement = Assertion & { isDenied: boolean };

const SIDES = `(?:(${ABOVE})|(${BELOW})|(${BEATS})|(${MISSES}))`;
const COMPARISON = new RegExp(`^${SIDES} ${LEAD_IN}(?:(${TARGET})|(budget)|(${EARLIER})) `);
const RIVAL = new RegExp(
  `^(?:(${ABOVE}|ahead of|outpaces)|${BELOW}|behind|trails) (?:the |its |our |that of )?@(?:metric|subject) `,
);
const IS_EARLIER = new RegExp(` ${EARLIER} `);
const IS_TARGET = new RegExp(`^${TARGET} `);
const HAS_OBJECT = new RegExp(`^(than ${LEAD_IN})?(${TARGET}|budget) |^than (the |its )?(#|@)|^(end|edge|bound) `);
const WISH =
  / (should|must|needs? to|could|may|might|would|will|if|unless|until|whether|to (keep|get|bring|avoid|stop|see)|aim|want|hope|before|once|can)\b/;
const DENIAL =
  / (not|never(?! been)|no|nor|neither|without|cannot|hardly|failed to|far from|yet to|rather than|instead of|stopped)( (?!only|#|@metric)\S+){0,3}$/;
const PHRASAL =
  / (follow\S*|make|makes|made|making|set|tied|take\S*|took|add|adds|catch|sign\S*|wrap\S*|break\S*|broken|chase|write|written|sum|keep|show\S*|hold\S*|held|used|eaten|lock\S*|drill|pay|sit)( it| them)?$/;
const MISSING =
  /^(no (value|data|figure)|n\/a|unavailable|unknown|not (available|known|burning)|not be (computed|calculated|measured)) /;

function comparison(items: Item[], index: number, from: string): Assertion | undefined {
  const match = COMPARISON.exec(from);
  const rival = RIVAL.exec(from);
  if (!match) {
    const at = index + (rival?.[0].trim().split(' ').length ?? 0) - 1;
    const against = rival && items.slice(0, index).some(({ kind }) => kind === items[at]?.kind) ? items[at] : undefined;
    return against && { kind: 'comparison', side: rival?.[1] ? 'above' : 'below', against };
  }
  const [, above, below, beats, , target, budget] = match;
  const side = above ? 'above' : below ? 'below' : beats ? 'beats' : 'misses';
  if (target || budget) return { kind: 'comparison', side, against: target ? 'target' : 'budget' };
  // "Over the last month" and "on last week" say when, and compare nothing.
  return /^(over (the|its)|past|on|within|in|inside|off|out) /.test(from) || /^over/.test(from)
    ? undefined
    : { kind: 'comparison', side, against: 'previous' };
}

function rating(item: Item, led: string, follows: string, hints: RoleHints): Assertion | undefined {
  const id = item.id ?? '';
  if ((/^(flags?|light|tape) /.test(follows) || IS_TARGET.test(follows)) && !/^(band|range)/.test(follows))
    return undefined;
  if (/ in the$/.test(led) && id === 'red' && !/^(zone|band|range)/.test(follows))
    return { kind: 'verdict', verdict: 'critical' };
  if (
    / (to|close to|near|nearing|approaching|towards?|of)$/.test(led) &&
    /(close to|near\S*|approaching|towards?|short of|edge of)$/.test(led)
  )
    return undefined;
  // A scorecard's own word, such as "watch" or "high", is also an ordinary word.
  if (
    !COLOURS.has(id) &&
    (/^(@metric|the|this|it|out|for|list|news|priority) /.test(follows) ||
      (/ (a|to)$/.test(led) && !/ (@rating|\S+ed|went|fell|rose) to$/.test(led)))
  )
    return undefined;
  const isEarlier =
    IS_EARLIER.test(`${led.replace(/.*(#|@rating)/, '')} ${follows.replace(/(#|@rating|since|from|as|like).*/, '')}`) &&
    !/ (is|now|to|turned|went)( rated)?$/.test(led);
  const isPast = / (was|were)( rated)?$/.test(led) && (hints.looksBack || (hints.hasValue && /^ was/.test(led)));
  if (/ (from|out of)( the)?$/.test(led) || /^(→|to @rating) /.test(follows) || isEarlier || isPast)
    return { kind: 'rating', rating: id, when: 'before' };
  if (/ (still|stay\S*|remain\S*)( rated| at| in| the){0,2}$/.test(led))
    return { kind: 'rating', rating: id, when: 'still' };
  if (/ (turned|went|gone|became|into|to)( the)?$/.test(led)) return { kind: 'rating', rating: id, when: 'newly' };
  return { kind: 'rating', rating: id, when: hints.usual === 'previous' ? 'before' : 'now' };
}

function direction(word: string, led: string, follows: string): Assertion | undefined {
  const meaning = DIRECTIONS.get(word);
  if (
    !meaning ||
    (/^(up|down)$/.test(word) && PHRASAL.test(led)) ||
    (/ (to|for)$/.test(led) && !/ (continue\S*|failed|yet) to$/.test(led))
  )
    return undefined;
  // "Fell short", "slipped into red" and "higher than the target" are judged by the words that follow.
  if (/^(short|behind|due|within|outside|order|((from|to|into) (the )?)?@rating) /.test(follows)) return undefined;
  if (HAS_OBJECT.test(follows)) return undefined;
  if (word === 'longer' && led.endsWith(' no')) return undefined;
  if (word === 'same' && !/^($|as |at )/.test(follows)) return undefined;
  return { kind: 'direction', direction: meaning };
}

function assertionAt(items: Item[], index: number, led: string, hints: RoleHints): Assertion | undefined {
  const item = items[index] as Item;
  const follows = after(items, index);
  const from = `${item.text} ${follows}`;
  if (item.kind === 'rating') return rating(item, led, follows, hints);
  if (MISSING.test(from)) return hints.usual === 'current' ? { kind: 'missing' } : undefined;
  if (item.kind !== 'word') return undefined;
  const idiom = IDIOMS.find(({ pattern }) => pattern.test(from))?.word;
  if (idiom === 'good' || idiom === 'poor') return { kind: 'verdict', verdict: idiom };
  if (idiom) return direction(idiom, led, '');
  if (/^(overspent|overran|overrun|blown|blew|overbudget) /.test(from) || (from === 'over ' && / #$/.test(led)))
    return { kind: 'comparison', side: 'above', against: 'budget' };
  if (/^(negative|unprofitable|loss making|losing money) /.test(from))
    return /^(trend|news|sign)/.test(follows) ? undefined : { kind: 'sign', isNegative: !/ from$/.test(led) };
  if (/^(positive|profitable|in the black) /.test(from))
    return /^(trend|news|sign|note|side|#)/.test(follows)
      ? undefined
      : { kind: 'sign', isNegative: / from$/.test(led) };
  if (/^(highest|largest|biggest|most|lowest|smallest|least) (@metric |@term |$|at )/.test(from) && / the$/.test(led))
    return { kind: 'extreme', isHighest: !/^(lo|sm|le)/.test(from) };
  const verdict = VERDICTS.get(item.text);
  if (verdict)
    return /^(news|sign|time|idea|thing|note|side|week|month|to|work|job|progress|morning|deal)\b/.test(follows) ||
      DIRECTIONS.has(items[index + 1]?.text ?? '') ||
      IS_TARGET.test(follows)
      ? undefined
      : { kind: 'verdict', verdict };
  return comparison(items, index, from) ?? direction(item.text, led, follows);
}

/** An order or a piece of advice says what should be, and asserts nothing in words. */
export function isCommand(items: Item[]): boolean {
  return (
    COMMANDS.has(items[0]?.text ?? '') &&
    items.length > 1 &&
    !items.some(({ text }) => /^(is|are|was|were|has|fell|rose|pushed|drove)$/.test(text))
  );
}

export function statementsIn(items: Item[], hints: RoleHints): Statement[] {
  if (isCommand(items)) return [];
  return items.flatMap((_, index) => {
    if (items[index]?.kind !== 'word' && items[index]?.kind !== 'rating' && items[index]?.text !== 'no') return [];
    const led = before(items, index);
    const assertion = assertionAt(items, index, led, hints);
    if (!assertion || WISH.test(assertion.kind === 'missing' ? '' : led)) return [];
    return {
      ...assertion,
      isDenied: assertion.kind !== 'missing' && (DENIAL.test(led) || /^ (neither|nor) /.test(led)),
    };
  });
}
