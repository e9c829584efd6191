import { after, before, type Figure, type Item } from '../lexer/items.js';
import {
  ABOVE,
  BEATS,
  BELOW,
  DIRECTIONS,
  EARLIER,
  LEAD_IN,
  MISSES,
  PHRASAL_VERB,
  TARGET,
} from '../words/claim-words.js';
import { isDuration } from '../words/units.js';

export type Role =
  | 'current'
  | 'previous'
  /** The value that something "remains at", which must not differ from a known previous one. */
  | 'kept'
  | 'change'
  | 'target'
  /** Any edge between two ratings. */
  | 'limit'
  /** What the value is set against, where the words do not say whether that is the target or the previous value. */
  | 'baseline'
  /** The bracket in "below target (70%)", which may hold the target or the value. */
  | 'aside'
  | 'gap'
  | 'budget gap'
  | 'budget left'
  | 'times previous'
  | 'times target'
  | 'times budget'
  | 'window';

/** What the rest of the sentence, or a table's header, says about a clause's figures. */
export interface RoleHints {
  /** The role of a figure that has no words of its own. */
  usual: Role;
  /** A value has been given already, so a signed figure is its change. */
  hasValue: boolean;
  /** A later clause says "now", so "was" looks back. */
  looksBack: boolean;
}

const SIDE = `(?:${ABOVE}|${BELOW}|${BEATS}|${MISSES}|from|away from|to)`;
const NOUN = '(?:(?:@metric|@term|@rating|\\S+ly|more|fewer) ){0,2}';
const pattern = (source: string): RegExp => new RegExp(source);

const WINDOW_BEFORE =
  /(?<! (will|would|should|can|to)) (last|past|trailing|previous|prior|rolling|latest|preceding|recent|next|aged|older than)$/;
const WINDOW_AFTER =
  /^(past due|past @term|overdue|late|old|ago|window|period|average|bucket|earlier|in a row|running) /;
const TARGET_AFTER = pattern(
  `^(?:(?:@metric|@term|@rating|upper|lower|\\S+ing) )?${TARGET} |^(?:that )?we (?:aim|want|need|target)|^(?:required|needed) `,
);
const TARGET_BEFORE = pattern(
  ` (?:${TARGET}(?: (?:for|on|of)(?: \\S+){1,2}?)?(?: (?:of|is|was|at|set|stands|remains|sits|=|from|between|runs)){0,3}|(?:aim|aiming) for|targeting|should be)$`,
);
/** "Above target at 52 days" gives the value. */
const VALUE_AFTER_TARGET = pattern(` (?:${SIDE} ${LEAD_IN}|# (?:@\\S+ )?)${TARGET} at$`);
const PLAIN_TARGET = / (target|goal|objective|benchmark)s? /;
const GAP_AFTER = pattern(
  `^${NOUN}(?!(?:exceed|surpass|pass|outperform|underperform|satisf|top|meet|met|hit|beat|clear|reach|miss|breach|lag|trail|on |in line|within|achiev))${SIDE} ${LEAD_IN}(?:${TARGET} |# $)|^(?:short|shy|too \\S+) $`,
);
const GAP_BEFORE = pattern(
  ` (?:${SIDE} ${LEAD_IN}${TARGET}(?: of #)? by|(?:short|shortfall|headroom) (?:by|of)|gap to ${LEAD_IN}${TARGET} (?:is|of))$`,
);
const NEEDED = / (must|(needs?|has|have) to) \S+( by)?$/;
const BUDGET_AFTER = pattern(`^(?:(?:${ABOVE}|${BELOW}) ${LEAD_IN}budget |overrun |overspend |over $)`);
const BUDGET_BEFORE = pattern(
  ` (?:(?:${ABOVE}|${BELOW}|overrun|overshot|overspent) ${LEAD_IN}budget by|overrun (?:of|is))$`,
);
const LEFT = /^(of )?(\S+ )?(budget )?(\S+ )?(left|remaining|remains|unspent|unused|to spare|to go) /;
const CHANGE_AFTER = pattern(
  `^${NOUN}(?:(?:more|fewer|less|extra|additional|longer|shorter)\\b|(?:${ABOVE}|${BELOW}) ${LEAD_IN}(?:${EARLIER}|where|what) )`,
);
const SOFTENERS = /( (by|of|a|an|another|further|just|only|some|\S+ly|@metric|@term|@subject|in|is|was)){0,5}$/;
const OF_TARGET = pattern(`^${LEAD_IN}${TARGET} `);
const OF_BUDGET = pattern(`^${LEAD_IN}budget `);
const TO_REACH_TARGET = pattern(`^to \\S+ ${LEAD_IN}${TARGET} `);
const AFTER_GAP = pattern(` # (${ABOVE}|${BELOW})$`);
const IS_EARLIER = pattern(` ${EARLIER} `);
const SINCE_EARLIER = pattern(
  ` (?:since|than|from|versus|vs|against|compared (?:with|to)|over|on|as|in the past) ${LEAD_IN}${EARLIER} (?!(?:'s |of )?#)`,
);

function isWindow(figure: Figure, led: string, follows: string): boolean {
  if (
    !isDuration(figure.unit) ||
    (/ (the|its) (previous|prior)$/.test(led) && !/ (over|in|for|during) the \S+$/.test(led))
  )
    return false;
  return WINDOW_BEFORE.test(led) || WINDOW_AFTER.test(follows);
}

function multipleOf(follows: string): Role {
  if (OF_TARGET.test(follows)) return 'times target';
  return OF_BUDGET.test(follows) ? 'times budget' : 'times previous';
}

function isChange(led: string, follows: string): boolean {
  if (led.endsWith(' up') && PHRASAL_VERB.test(led.slice(0, -3))) return false;
  const lead = led.replace(SOFTENERS, '');
  const [verb, between] = [lead.slice(lead.lastIndexOf(' ') + 1), led.slice(lead.length)];
  if (DIRECTIONS.has(verb) && DIRECTIONS.get(verb) !== 'flat' && !/(ing|er) .*@(metric|term)/.test(verb + between))
    return true;
  const next = follows.replace(/^(@metric|@term) /, '').split(' ')[0] ?? '';
  const isNoun = DIRECTIONS.has(next) && DIRECTIONS.get(next) !== 'flat' && !/(ed|ing)$|^(rose|fell|grew)$/.test(next);
  if (/ (to|from|at)$/.test(led) || /^(up|down) from #/.test(follows)) return false;
  return / (by|difference of)$/.test(led) || isNoun || CHANGE_AFTER.test(follows);
}

/** The part that a figure plays, by the words around it. */
export function roleOf(items: Item[], index: number, hints: RoleHints): Role {
  const figure = items[index]?.figure as Figure;
  const [led, follows] = [before(items, index), after(items, index)];
  if (items.length === 1 && !figure.sign && figure.form !== 'multiple') return hints.usual;
  if (figure.form === 'multiple') return multipleOf(follows);
  if (
    figure.unit === 'ratio' &&
    /^(the|its|our|what|last|as|higher) /.test(follows) &&
    /times|x/.test(items[index]?.raw ?? '')
  ) {
    if (multipleOf(follows) !== 'times previous' || IS_EARLIER.test(` ${follows}`)) return multipleOf(follows);
  }
  if (isWindow(figure, led, follows)) return 'window';
  if (BUDGET_AFTER.test(follows) || BUDGET_BEFORE.test(led)) return 'budget gap';
  if (figure.unit === 'percent' && (LEFT.test(follows) || / remaining budget( \S+){0,3}$/.test(led)))
    return 'budget left';
  if (GAP_BEFORE.test(led) || (NEEDED.test(led) && TO_REACH_TARGET.test(follows))) return 'gap';
  if (TARGET_AFTER.test(follows) || (TARGET_BEFORE.test(led) && !VALUE_AFTER_TARGET.test(led))) {
    return PLAIN_TARGET.test(`${led} ${follows}`) && !/ (@rating|upper|lower|top|bottom) /.test(`${led} ${follows}`)
      ? 'target'
      : 'limit';
  }
  if (/ (from|(improvement|up|down) on)( an?| the| its)?( positive| \S+ of)?$/.test(led) || /^→ /.test(follows))
    return 'previous';
  if (
    / (the|its) (previous|prior|earlier)( \S+ of)?$| (last|previous|prior) \S+ 's$/.test(led) &&
    !isChange(led, follows)
  )
    return 'previous';
  if (/ (to|→)( an?| just| only| a \S+ of)?$/.test(led) && !/ (compared|relative|came|comes|amount\S*) to$/.test(led))
    return hints.usual === 'previous' ? 'current' : hints.usual;
  if (GAP_AFTER.test(follows) && !/^(to|from) # /.test(follows) && !/ at$/.test(led)) return 'gap';
  if (isChange(led, follows)) return 'change';
  if (figure.sign === 'plus' && !hints.hasValue) return hints.usual;
  if (
    figure.sign &&
    (hints.hasValue || / #$/.test(led)) &&
    !/\b(is|now|was|vs|versus|against|with|to)\b/.test(led) &&
    !IS_EARLIER.test(`${led} `)
  )
    return 'change';

  const near = `${led.slice(led.lastIndexOf('#') + 1)} # ${follows.split('#')[0]?.replace(/\b(versus|vs|against|compared|from|than) .*/, '')}`;
  const isNow = / (now|today|currently|is|are|stands|remains|this (week|month|run)) /.test(near);
  if (IS_EARLIER.test(near) && !SINCE_EARLIER.test(near) && (!isNow || / (previous|prior) (\S+ ){0,2}is #/.test(near)))
    return 'previous';
  if (/ (versus|vs|against|compared (with|to)|than|relative to)( an?| the)?$/.test(led)) return 'baseline';
  if (/ (was|were|stood|had)( at)?$/.test(led) && (hints.looksBack || (hints.hasValue && /^( it)? was$/.test(led))))
    return 'previous';
  if (AFTER_GAP.test(led)) return 'baseline';
  return isNow && hints.usual === 'previous' ? 'current' : hints.usual;
}
