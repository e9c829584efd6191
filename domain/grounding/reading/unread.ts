import { type Item, type Spot, spotAt } from '../lexer/items.js';
import { CLAIM_PHRASES, PLAIN_PHRASES } from '../words/claim-phrases.js';
import { DIRECTIONS, TARGET, VERDICTS } from '../words/claim-words.js';
import { AREAS, LINKING, PLAIN_WORDS, REPORTING } from '../words/plain-words.js';
import { termOf } from '../words/terms.js';
import { isDuration } from '../words/units.js';
import type { Claim } from './claims.js';
import { wordsOf } from './clauses.js';
import type { Reading } from './lists.js';
import { PLEASANTRY } from './ratings.js';
import { FLOW_LABEL } from './strangers.js';

const SUBJECT = '(?:(?:\\S+ ){0,2}@(?:metric|subject) |it |)(?:\\S+ly )?';
const PAST_OR_BE = '(is|are|was|were|has|have|had|came|went|took|got|made|kept|held|look|(?!based|compared)\\S{3,}ed)';
const NOT_VERBS =
  '((figure|metric|number|highlight|trend|level|result|kpi|note|total)s|status|analysis)\\b|(stands|sits|remains)$';
/** The clause has a verb and more, so it says something of its fact. */
const PREDICATES = new RegExp(
  `^${SUBJECT}(${PAST_OR_BE} (?!(now|as|\\S+ly)\\b)\\S|(?<=@\\S+ )(?!${NOT_VERBS})\\S{3,}s\\b)`,
);
/** The clause sets its fact against the target, so it says on which side the fact is. */
const RELATES = new RegExp(
  `(?<!\\b(against|versus|vs|with|that|near|(compared|relative|close) to)) (the|its|our|their) ((# )?${TARGET}|# (required|needed|we))\\b`,
);

/** A claim in a few words, for `CLAIM_PHRASES`. */
function readingOf(claim: Claim): string {
  const kind = claim.isDenied ? `denied ${claim.kind}` : claim.kind;
  if (claim.kind !== 'figure') return claim.kind === 'comparison' ? `${kind} ${claim.against}` : kind;
  const { form, sign, unit, hedge } = claim.figure;
  return [kind, claim.role, form, hedge && 'bound', sign === 'loss' && sign, isDuration(unit) && 'duration']
    .filter(Boolean)
    .join(' ');
}

/** Some verbs suit only one kind of fact: a budget is "eaten", and revenue is "collected". */
function kindsOf({ topics, claims }: Reading): string[] {
  const metric = claims.length > 0 ? topics.at(-1)?.tiers[0]?.[0] : undefined;
  if (metric?.unit === 'percent') return metric.terms.has('budget') ? ['share of budget'] : [];
  return metric && (FLOW_LABEL.test(metric.label) || metric.words.has('new')) ? ['flow'] : [];
}

/** A plain verb says more in the passive ("$5 was settled") and where it leads nowhere ("$5 coming in"). */
function isPlain({ items, index, item: { text }, led }: Spot): boolean {
  const isPassive =
    LINKING.has(text) && text.endsWith('ed') && / (is|are|was|were|been)( #)?( \S+ly| now| well)?$/.test(led);
  const dangles =
    (LINKING.has(text) || REPORTING.has(text)) &&
    /(?<!stand|rat|read|not|mention)ing$/.test(text) &&
    !/ (the|a|this|our|its)$/.test(led) &&
    items.slice(index).every((item) => PLAIN_WORDS.has(item.text));
  return PLAIN_WORDS.has(text) && !isPassive && !dangles;
}

/** An adverb only shades a claim that is checked, unless it is the claim: "doing badly", "fully utilized". */
function isShading({ item, led, follows }: Spot, read: string): boolean {
  const verb = led.slice(led.lastIndexOf(' ') + 1);
  return (
    /...ly$/.test(item.text) &&
    (read !== '' || led === '' || follows === '') &&
    !/^(daily|weekly|monthly|quarterly|yearly|annually|nearly|mostly|partly|rally|comfortably|safely|nicely)$/.test(
      item.text,
    ) &&
    (DIRECTIONS.has(verb) || !/(ing|ed|did|does)$/.test(verb))
  );
}

/** The first word that is not plain, not the fact's own, and not part of a claim that was checked. */
function firstUnread({ items, topics }: Reading, read: string): Item | undefined {
  const metrics = [...topics.flatMap(({ tiers }) => tiers.flat()), ...items.flatMap((item) => item.metrics ?? [])];
  const phrases = [
    PLAIN_PHRASES,
    ...CLAIM_PHRASES.flatMap(({ pattern, readAs }) => (readAs.test(read) ? pattern : [])),
  ];
  const isOwn = ({ text }: Pick<Item, 'text'> = { text: '' }): boolean =>
    text === '@metric' || metrics.some(({ terms, words }) => words.has(text) || terms.has(termOf(text) ?? ''));
  let readTo = 0;
  return items.find(({ kind, text, figure }, index) => {
    if (kind !== 'word' && figure?.form !== 'none') return false;
    const spot = spotAt(items, index);
    for (const pattern of phrases) {
      const phrase = pattern.exec(`${text} ${spot.follows}`)?.[0];
      if (phrase) readTo = Math.max(readTo, index + phrase.trim().split(' ').length);
    }
    const narrows = AREAS.has(text) && !text.endsWith('s') && isOwn(items[index + 1]);
    if (index < readTo || (isPlain(spot) && !narrows) || isShading(spot, read)) return false;
    if (VERDICTS.has(text) && (PLEASANTRY.test(spot.follows) || DIRECTIONS.has(items[index + 1]?.text ?? '')))
      return false;
    return !isOwn(spot.item);
  });
}

/** Fails closed: nothing if all that a clause asserts was understood, and otherwise what was not. */
export function unreadIn(reading: Reading): string | undefined {
  // A statement about something unknown was let by as an opinion, which is not the same as being checked.
  const isJudged = reading.own.isNamed || !reading.topics.at(-1)?.stranger;
  const claims = reading.claims.filter(({ kind }) => isJudged || kind === 'figure');
  const read = [...claims.map(readingOf), ...kindsOf(reading)].join(' ');
  const word = firstUnread(reading, read);
  // Plain words can add up to an idiom, as in "has turned around" and "made its target".
  const words = wordsOf(reading);
  const isIdiom =
    claims.length === 0 ? PREDICATES.test(words) : RELATES.test(words) && !/comparison|gap|times/.test(read);
  if (!word && !isIdiom) return undefined;
  return `${word ? `"${word.raw}"` : 'this'} cannot be checked against a fact; state the value, the move or the rating plainly`;
}
