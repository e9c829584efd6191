import { VERBS } from '../words/plain-words.js';
import type { Catalog } from './catalog.js';
import { type Claim, claimsIn } from './claims.js';
import { type Clause, wordsOf } from './clauses.js';
import { roleLeftBy } from './hints.js';
import { isBare, listedBefore, type Reading, shareClaims } from './lists.js';
import type { Role, RoleHints } from './roles.js';
import { NO_TOPIC, type Surroundings, type Topic, topicOf } from './topics.js';

export interface Setting {
  catalog: Catalog;
  /** The topic of the heading, list parent or table row. */
  frame: Topic;
  /** The topic that the sentence before ended on. */
  carried: Topic;
  /** The role of a figure that has no words of its own. */
  usual: Role;
  /** Whether words that the gate cannot read may stand beside a fact. */
  trustsWording: boolean;
}

/** "Next: raise prices" is advice, whatever its verb. One that starts with a label or a name is a claim after all. */
const NEXT_STEP = /^next( step)?: (?!@|#|(it|its|the|our|they|their|we) )/;

/** "At $412K, cash is low" and "it takes 52 days (DSO)" name their topic afterwards. */
function waitsForTopic({ items }: Clause, topic: Topic, next: Clause): boolean {
  if (next.link.includes('(') && wordsOf(next) === '@metric')
    return !topic.isNamed && !topic.owner && !topic.stranger?.isCertain;
  return !topic.isStated && !items.some(({ text }) => VERBS.has(text) || /^(it|this|that)$/.test(text));
}

function comingTopic(next: Clause, around: Surroundings, catalog: Catalog): Topic | undefined {
  const topic = topicOf(next.items, around, catalog);
  const isDefinite = topic.isNamed || topic.owner !== around.carried.owner || topic.stranger?.isCertain;
  return isDefinite ? { ...topic, isStated: false, isNamed: false } : undefined;
}

function namesNothing({ items }: Clause): boolean {
  return !items.some(({ kind }) => kind === 'metric' || kind === 'subject');
}

/** The clause starts with its verb, so its subject came before an aside: "Cash, unlike DSO, fell". */
function resumes(clause: Clause): boolean {
  const word = clause.items[0]?.text ?? '';
  return (
    clause.link.join('') === ',' && namesNothing(clause) && (VERBS.has(word) || /ed$|^(rose|fell|grew)$/.test(word))
  );
}

/** In "Atlas and Beacon are at 97% and 41% of budget" the last words only repeat the list's metric. */
function goesOnWithList(clause: Clause, topic: Topic, list: Topic[]): boolean {
  if (list.length < 2 || !clause.items[0]?.figure || !namesNothing(clause) || topic.stranger) return false;
  return list.at(-1)?.tiers[0]?.some((metric) => metric === topic.tiers[0]?.[0]) === true;
}

function denied(claims: Claim[]): Claim[] {
  return claims.map((claim) => ({ ...claim, isDenied: true }));
}

/** Follows what a sentence is about from clause to clause. */
export function readClauses(clauses: Clause[], { catalog, frame, carried, usual }: Setting): Reading[] {
  const readings: Reading[] = [];
  const lastNow = clauses.findLastIndex((clause) => /\b(now|today|currently|(has|have) since)\b/.test(wordsOf(clause)));
  let current = [carried];
  let outsideBrackets = current;
  let awaitingVerb: Topic[] | undefined;
  let hasValue = false;
  const isAdvice = clauses.length > 1 && NEXT_STEP.test(clauses.slice(0, 2).map(wordsOf).join(': '));
  for (const [index, clause] of clauses.entries()) {
    const { link, items } = clause;
    const [last, next] = [readings.at(-1), clauses[index + 1]];
    if (link.includes(')')) current = outsideBrackets;
    if (link.includes('(')) outsideBrackets = current;
    if (awaitingVerb && resumes(clause)) current = awaitingVerb;

    const continues = index > 0 && !link.some((word) => /^(;|while|whereas|but)$/.test(word));
    const around = {
      carried: current.at(-1) ?? NO_TOPIC,
      frame,
      isOpening: index === 0 || link.includes(':'),
      continues,
    };
    const own = topicOf(items, around, catalog);
    const coming = index === 0 && next && waitsForTopic(clause, own, next) && comingTopic(next, around, catalog);
    const topic = coming || own;
    const isNew = (own.isStated || coming) && !goesOnWithList(clause, topic, current);
    const topics = isNew ? [...listedBefore(last, clause, topic), topic] : current;

    if (topic.isStated) hasValue = false;
    const hints: RoleHints = {
      usual: (last && roleLeftBy(last, clause)) ?? usual,
      hasValue,
      looksBack: index < lastNow,
    };
    const claims = claimsIn(items, topic, hints).filter(({ kind }) => kind === 'figure' || !isAdvice);
    hasValue ||= claims.some(({ kind }) => kind === 'figure' || kind === 'rating');
    const reading = {
      link,
      items,
      topics,
      own,
      claims: link.includes('nor') ? denied(claims) : claims,
    };
    readings.push(reading);

    if (isBare(reading)) awaitingVerb ??= topics;
    else if (topic.isStated && claims.length > 0 && !/^(unlike|like|at|with)$/.test(items[0]?.text ?? ''))
      awaitingVerb = undefined;
    // An aside in unknown words, such as "a worry for the board", does not change what the sentence is about.
    const isAside = claims.length === 0 && topic.stranger?.isCertain === false && !(index === 0 && isBare(reading));
    if (!isAside) current = topics;
  }
  shareClaims(readings);
  return readings;
}
