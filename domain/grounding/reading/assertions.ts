import type { Item } from '../lexer/items.js';
import { DIRECTIONS } from '../words/claim-words.js';
import { PLAIN_WORDS, VERBS } from '../words/plain-words.js';
import { MEASURE_TERMS, termOf } from '../words/terms.js';
import { wordsOf } from './clauses.js';
import type { Reading } from './lists.js';
import type { Setting } from './readings.js';
import { isCommand } from './statements.js';

/** What to do, or what to look at. */
const ADVICE = new RegExp(
  ` (${[
    'should|must|ought|please|(?<!we )let|if|unless|whether|needs?|(recommend|advis|propos|deserv|warrant|merit)\\S*|requir(es?|ing)',
    "(i|we) (will|can|could|may|might|suggest|plan to|intend|want to|aim to|have to)|we'll|i'll|i'd|we'd|(would|may|might) be \\S+ to",
    '(worth|bears) (?!noting|mentioning|highlighting|#|of)\\S+|(important|essential|time) to(?! note)',
    'details?|attached|appendix|section|table|chart|(this|the) (brief|report|summary|update) (covers|includes|looks)',
    '(?<=@metric )(forecast|policy|management|plan|planning|process|discipline)|(is|are) (prepar|review|work|chas|investigat)ing',
    'action|attention|an eye|priorit\\S+|focus|agenda|meeting(?! (the|its|our|#|target))|discuss\\S*|monitor\\S*',
    'to (watch|fix|address|tackle)|watching|(a|closer) look|follow up|(main|key|top|biggest) (risk|concern|worry)',
  ].join('|')}) `,
);
/** Why something happened, or what follows from it. No fact can settle either. */
const CAUSE =
  / (because|(due|owing|thanks) to|(driven|caused|helped) by|as a result of|reflect(s|ing)|(suggest|indicat|signal)(s|es|ing)|means|meaning) /;
const REFERS_BACK =
  /^(things|it|it's|they|they're|that's|(this|that|these|those) (\S+s|are|were|\S+ed)|(the|this|that|its|their) (\S+ )?(trend|figure|number|level|result|reading|ratio|rate|change|move|metric|balance|gap|situation|direction|trajectory)s?)( |$)/;
/** An opening that only leads in: "To sum up", "As shown above", "On the bright side". */
const LEAD_IN = /^(to|as|on|from|looking|turning|moving|based|according|in terms|in (other|summary|conclusion|short)) /;
const ACTORS = /^((the|our|some) )?(clients|customers|people|suppliers|staff) /;

const isFigure = ({ text }: Item): boolean => text === '#';
const isVerb = ({ text }: Item): boolean => VERBS.has(text) && text !== "'s";

/** A label's word in passing, as in "thanks to our volunteers", does not make a clause about its fact. */
function namesFact({ items, own, claims, topics }: Reading): boolean {
  if (items.some(({ kind }) => kind === 'metric' || kind === 'subject')) return true;
  if (claims.some(({ kind }) => kind === 'figure')) return true;
  const lead = termOf(items.find(({ text }) => !PLAIN_WORDS.has(text) && !text.endsWith('ly'))?.text ?? '') ?? '';
  if (items.length > 1 && MEASURE_TERMS.has(lead)) return true;
  const isLed = items[0]?.text === 'we' || topics.at(-1)?.tiers[0]?.some(({ terms }) => terms.has(lead));
  return own.isNamed === true && (claims.length > 0 || isLed === true);
}

/** "Clients are paying slowly" is about clients, whichever KPI came before. */
function hasOwnSubject(reading: Reading): boolean {
  const words = wordsOf(reading);
  if (reading.link.length === 0 && LEAD_IN.test(words)) return true;
  if (REFERS_BACK.test(words) || reading.link.includes('which')) return false;
  return ACTORS.test(words) || (reading.items.findIndex(isVerb) > 0 && !DIRECTIONS.has(reading.items[0]?.text ?? ''));
}

/** The index of the item at which a pattern first matches. The clause's last linking word counts as part of its first. */
function indexOf(pattern: RegExp, { link, items }: Reading): number {
  const words = ` ${link.at(-1) ?? ''} ${items.map(({ text }) => text).join(' ')} `;
  const at = words.search(pattern);
  return at < 0 ? -1 : Math.max(0, words.slice(0, at).split(' ').length - 2);
}

/** Where a clause turns to advice or a cause, unless it goes on to assert something: "we should note that cash …". */
function endOfAssertion(reading: Reading): number {
  const { items } = reading;
  const advice = isCommand(items) ? 0 : indexOf(ADVICE, reading);
  const rest = items.slice(advice + 1);
  const resumes =
    /\b(that|after|since|given) (\S+ ){0,2}@(metric|subject)|@\S+ (is|are|was|were|has|have|\S+ed) .*#/.test(
      wordsOf({ link: [], items: rest }),
    );
  // "LER needs to reach 3" is about LER from the start.
  const isAboutFigure = items.slice(0, advice).some(({ kind }) => kind === 'metric') && rest.some(isFigure);
  if (advice >= 0 && !resumes && !isAboutFigure) return items.slice(0, advice).some(isFigure) ? advice : 0;
  const cause = indexOf(CAUSE, reading);
  return cause >= 0 && items.slice(cause).every(({ kind }) => kind === 'word') ? cause : items.length;
}

/** A sentence that names no fact is still about the last one, as "That is a step forward." and "Stellar!" are. */
function refersBack(readings: Reading[], sentence: Item[], { carried, frame }: Setting): boolean {
  const [first] = readings;
  if (!first || carried.tiers.length === 0) return false;
  const isRemark = sentence.length <= 5 && (/^[.!]$/.test(sentence.at(-1)?.text ?? '') || frame.tiers.length > 0);
  return REFERS_BACK.test(wordsOf(first)) || (isRemark && !sentence.some(isVerb));
}

/** The clauses that assert something of a fact, each cut off where advice or a cause begins. */
export function assertionsIn(readings: Reading[], sentence: Item[], setting: Setting): Reading[] {
  if (!readings.some(namesFact) && !refersBack(readings, sentence, setting)) return [];
  const isNextStep = /^(next( steps?)?|actions?|recommendations?)$/.test(wordsOf(readings[0] as Reading));
  let isAside = isNextStep;
  return readings.flatMap((reading) => {
    const { items } = reading;
    if (isAside && !items.some((item) => isFigure(item) || (isVerb(item) && !isNextStep))) return [];
    const end = endOfAssertion(reading);
    isAside = end < items.length;
    if (end === 0 || (!namesFact(reading) && hasOwnSubject(reading))) return [];
    return { ...reading, items: items.slice(0, end) };
  });
}
