import type { Spot } from '../lexer/items.js';
import { ABOVE, BEATS, BELOW, EARLIER, LEAD_IN, MISSES, TARGET } from '../words/claim-words.js';
import type { Assertion } from './statements.js';

const SIDES = `(?:(${ABOVE})|(${BELOW})|(${BEATS})|(${MISSES}))`;
const WITH_LANDMARK = new RegExp(
  `^${SIDES} ${LEAD_IN}(?:(${TARGET}|(?<=# )(?:we (?:aim|want|need|target)|required|needed)|it(?= $))|(budget)|${EARLIER}|(?:where|what) (?:it|they) (?:was|were|stood)) `,
);
const WITH_RIVAL = new RegExp(
  `^(?:(${ABOVE}|ahead of|outpaces)|${BELOW}|behind|trails) (?:the |its |our |that of )?@(?:metric|subject) `,
);
/** "Over the last month" and "on last week" say when, and compare nothing. */
const SAYS_WHEN = /^(over|past|on|within|in|inside|off|out) /;
/** "Is on target" compares, but "is closing in on the target" is an idiom. */
const STATE = /^$| (is|are|was|were|be|been|(stay|remain)\S*|still|not|now|longer|back|right|well|just|\S+ly|[#@]\S*)$/;
const AT_TARGET = /^at (the|its|our) target /;
const OVERSPENT =
  /^(overspent|overran|overrun|blown|blew|overbudget|(used|spent|consumed|through) (its (whole|entire)|all (of )?its) budget) /;
const NEEDS_HISTORY =
  /^((record|all time) (high|low|level)|in a row|never (\S+ )?(\S+er|worse|this|so) |(consecutive|straight) (day|week|month|quarter|year|run))/;
const WORKLOAD = /^(?:(under ?(utili[sz]ed|used))|over ?(utili[sz]ed|loaded|worked|booked)) /;
const EXTREME = /^(?:(highest|largest|biggest|most)|lowest|smallest|least) (@metric |@term |at |$)/;

/** With the target, the budget or the previous value: "below target". */
function withLandmark(words: string): Assertion | undefined {
  const match = WITH_LANDMARK.exec(words);
  if (!match) return undefined;
  const [, above, below, beats, , target, budget] = match;
  const side = above ? 'above' : below ? 'below' : beats ? 'beats' : 'misses';
  if (target || budget) return { kind: 'comparison', side, against: target ? 'target' : 'budget' };
  return SAYS_WHEN.test(words) ? undefined : { kind: 'comparison', side, against: 'previous' };
}

/** With another fact: "burn is ahead of schedule used". */
function withRival(words: string, { items, index }: Spot): Assertion | undefined {
  const match = WITH_RIVAL.exec(words);
  const rival = match && items[index + match[0].trim().split(' ').length - 1];
  if (!rival || !items.slice(0, index).some(({ kind }) => kind === rival.kind)) return undefined;
  return { kind: 'comparison', side: match[1] ? 'above' : 'below', against: rival };
}

export function comparisonAt(spot: Spot): Assertion | undefined {
  const words = `${spot.item.text} ${spot.follows}`;
  if (/^(on|off) /.test(words) && !STATE.test(spot.led)) return undefined;
  if (
    OVERSPENT.test(words) ||
    (spot.led.endsWith('@term') && /^its (whole|entire) budget/.test(words)) ||
    (words === 'over ' && spot.led.endsWith('#'))
  )
    return { kind: 'comparison', side: 'above', against: 'budget' };
  if (AT_TARGET.test(words) && (STATE.test(spot.led) || spot.led.endsWith(',')))
    return { kind: 'comparison', side: 'at', against: 'target' };
  if (NEEDS_HISTORY.test(words)) return { kind: 'record' };
  const workload = WORKLOAD.exec(words);
  if (workload) return { kind: 'comparison', side: workload[1] ? 'below' : 'above', against: 'target' };
  const extreme = spot.led.endsWith(' the') && EXTREME.exec(words);
  if (extreme) return { kind: 'extreme', isHighest: extreme[1] !== undefined };
  return (
    withLandmark(words.replace(/^(more|fewer|less) (@\S+ |overdue |late )+than /, '$1 than ')) ?? withRival(words, spot)
  );
}
