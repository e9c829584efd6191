import { ABOVE, BEATS, BELOW, DIRECTIONS, IDIOMS, MISSES, TARGET, VERDICTS } from './claim-words.js';
import { SIZES } from './plain-words.js';

const anyOf = (phrases: string): RegExp => new RegExp(`^(?:${phrases.replace(/\s*\n\s*/g, '')}) `);
const either = (words: Iterable<string>): string => [...words].join('|');

/** By the readings that account for them: the kinds of a clause's statements, and the roles and forms of its figures. */
const BY_READING = {
  'direction|comparison|rating|times|gap': either(DIRECTIONS.keys()),
  'direction|comparison|change|gap': `${either(SIZES)}|lot|(small|narrow|wide|comfortable|healthy) margin`,
  'direction|comparison|times|window': `${ABOVE}|${BELOW}|${BEATS}|${MISSES}|than|more|less|fewer|extra|additional|longer|
    short|shy|as (many|much)|gap|shortfall|headroom|difference|away|much`,
  'direction|comparison|rating|sign|gap|bound': 'comfortably|safely|nicely|again|back',
  'direction|comparison|figure':
    'versus|vs|against|relative|before(?= $)|beforehand|formerly|(where|what) it (was|stood)|same',
  'direction|comparison|rating|verdict':
    'all|every|everything|any|active|nothing(?= is)|none(?= of)|no(?= (kpi|metric|project|client))',
  'target|limit|gap|aside|baseline': `${TARGET}|aim|aiming|targeting|should|required|needed|desired|ideal|recommended|
    acceptable|expected|established|defined|configured|upper|lower|agreed|stated|set|want`,
  verdict: either(VERDICTS.keys()),
  comparison: '(over|under) ?(utili[sz]ed|used|loaded|worked|booked)',
  extreme: 'highest|lowest|largest|biggest|smallest|most|least',
  'sign|loss': 'negative|positive|(un)?profitable|loss( making)?|deficit|losing money|in the black|overdrawn',
  'denied|missing': 'not|never|no longer|no|nor|neither|fail(s|ed|ing) to|yet to|hardly',
  missing: 'unavailable|unknown|n/a|no (value|data|figure)|not (\\S+ing|known|be \\S+)',
  none: 'no|none|nothing|nil|eliminated',
  budget: 'budget(ed)?|allotted|allocated|approved|overrun|overspen[td]|overshot|(blown|blew)( through)?',
  'budget left|current': 'left|remaining|unspent|unused|to spare',
  'share of budget': '(eaten|ate|chewed|drawn|exhausted|absorbed|utili[sz]ed|expended|used)( up)?|through',
  flow: 'won|sold|onboarded|acquired|hired|welcomed|collected|invoiced|spent|paid|pulled in|placed|completed|received',
  window: 'past due|overdue|late|old|older|aged|aging|unpaid',
  duration: `will (last|cover)|enough|of (\\S+ )?(expenses|costs|spending|operations)|burn|spending|wait|(get|be) paid|
    to (pay|collect)|long`,
  figure: 'between #|positive #|(an?|per) hour|one of #|people|profit|suppliers|customers|needs? (attention|to)',
};

/** Phrases that may stand in a clause only if it was read as making a claim that accounts for them. */
export const CLAIM_PHRASES = [
  ...Object.entries(BY_READING).map(([reading, phrases]) => ({ pattern: anyOf(phrases), readAs: new RegExp(reading) })),
  ...IDIOMS.map(({ pattern }) => ({ pattern, readAs: /direction|verdict/ })),
];

/** Phrases that claim nothing, though a word in each could. */
export const PLAIN_PHRASES =
  anyOf(`not (only|just)|can see|should be noted|is clear that|as (shown|noted) (above|below)|as per|per the|in short|
  (many )?thanks|thank you|(best|kind) regards|cheers|act now|short version|taken together|all (told|in all)|in all(?= $)|top line(?= $)|(big|bigger) picture|
  (first|second|third|next)( of all)?(?= $)|next steps?|one(?= (thing|bright|area|item|key|note|concern|highlight))|
  (two|three|four|five) (key |main )?(things|items|areas|takeaways|highlights)|positive (sign|signal|development|note|side)|
  (work|come|came|turn|stand|stood|point|clos|round|averag)\\S* out(?! of)|out of (a|the|our|its|#)|add(s|ed|ing)? up to|
  (makes?|made) up #|(on|in) hand|close to|enough @metric (for|to)|(at|current) pace|right now|this time|(week|month|quarter|year) over|
  (over|for|during|throughout) (the|this) ((last|past|same) )?(#|day|week|month|quarter|year|period)|
  past (week|month|quarter)|past(?= due)|past (their|its|the) (due date|deadline)s?`);
