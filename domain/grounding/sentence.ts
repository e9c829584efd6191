import { judgeClaim } from './judges/claim.js';
import type { Item } from './lexer/items.js';
import type { Catalog } from './reading/catalog.js';
import { type Claim, claimsIn } from './reading/claims.js';
import { type Clause, splitClauses } from './reading/clauses.js';
import type { Role } from './reading/roles.js';
import { NO_TOPIC, type Topic, topicOf } from './reading/topics.js';
import { EARLIER, TARGET } from './words/claim-words.js';
import { VERBS } from './words/common-words.js';

export interface Setting {
  catalog: Catalog;
  /** The topic of the heading, list parent or table row. */
  frame: Topic;
  /** The topic that the sentence before ended on. */
  carried: Topic;
  /** The role of a figure that has no words of its own. */
  usual: Role;
}

interface Reading extends Clause {
  /** Several, where a list shares its predicate: "Cash and DSO fell". */
  topics: Topic[];
  claims: Claim[];
}

const OPENS_TARGET = new RegExp(`^(the |its |our |@metric )*${TARGET}$`);
const OPENS_PREVIOUS = new RegExp(`^(in |at |on )?(the |a \\S+ )?${EARLIER}$`);

function wordsOf({ items }: Clause): string {
  return items.map(({ text }) => text).join(' ');
}

/** Only a name, waiting for its predicate. */
function isBare({ items, claims, topics }: Reading): boolean {
  return (
    claims.length === 0 &&
    topics[0]?.isStated === true &&
    items.length <= 5 &&
    !items.some(({ text }) => VERBS.has(text) || /^(unlike|like|for|in|at|on|after)$/.test(text))
  );
}

/** The role that a clause leaves for a figure in the next: "Target: 70%", "Last week, cash was …", "… to 5 and 7". */
function usualRole(clause: Clause, last: Reading | undefined, usual: Role): Role {
  if (!last) return usual;
  if (OPENS_PREVIOUS.test(wordsOf(last)) && !clause.link.includes(')')) return 'previous';
  if (clause.items[0]?.kind !== 'figure') return usual;
  if (/^(change|down|up)$/.test(wordsOf(last)) && clause.link.includes(':')) return 'change';
  if (last.claims.every(({ kind }) => kind !== 'figure') && new RegExp(` ${TARGET}$`).test(` ${wordsOf(last)}`)) {
    if (OPENS_TARGET.test(wordsOf(last)) || (clause.link.includes('(') && clause.items.length === 1))
      return clause.link.includes('(') && !OPENS_TARGET.test(wordsOf(last)) ? 'baseline' : 'target';
  }
  const role = last.claims.findLast((claim) => claim.kind === 'figure')?.role;
  const isRestated = role === 'change' && /^(or )?#$/.test(wordsOf(clause));
  const isListed =
    /^# ?(respectively|(for|on|at) @subject)?$/.test(wordsOf(clause)) && /^(,|and|,and)$/.test(clause.link.join(''));
  return role && role !== 'window' && (isRestated || isListed) ? role : usual;
}

function readClauses(clauses: Clause[], { catalog, frame, carried, usual }: Setting): Reading[] {
  const readings: Reading[] = [];
  const lastNow = clauses.findLastIndex(({ items }) => items.some(({ text }) => /^(now|today|currently)$/.test(text)));
  let current = [carried];
  let outside = current;
  let waiting: Topic[] | undefined;
  let hasValue = false;
  for (const [index, clause] of clauses.entries()) {
    const { link, items } = clause;
    const last = readings.at(-1);
    if (link.includes(')')) current = outside;
    if (link.includes('(')) outside = current;
    if (waiting && VERBS.has(items[0]?.text ?? '') && link.includes(',') && link.length === 1) current = waiting;
    const continues = index > 0 && !link.some((word) => /^(;|while|whereas|but)$/.test(word));
    const around = {
      carried: current.at(-1) ?? NO_TOPIC,
      frame,
      isOpening: index === 0 || link.includes(':'),
      continues,
    };
    let topic = topicOf(items, around, catalog);
    // "At $412K, cash is low" names its topic afterwards.
    const ahead =
      index === 0 && !topic.isStated && !items.some(({ text }) => VERBS.has(text) || /^(it|this|that)$/.test(text))
        ? clauses[1]
        : undefined;
    const coming = ahead && topicOf(ahead.items, around, catalog);
    if (coming?.isStated) topic = { ...coming, isStated: false, isNamed: false };

    if (topic.isStated) hasValue = false;
    const hints = { usual: usualRole(clause, last, usual), hasValue, looksBack: index < lastNow };
    const claims = claimsIn(items, topic, hints);
    hasValue ||= claims.some(({ kind }) => kind === 'figure' || kind === 'rating');
    const isListed =
      last && isBare(last) && topic.isStated && /^(,|and|,and|&)$/.test(link.join('')) && !last.topics[0]?.stranger;
    const topics =
      topic.isStated || coming?.isStated ? [...(isListed ? listed(last.topics, topic, link) : []), topic] : current;
    const reading = { ...clause, topics, claims };
    if (isBare(reading)) waiting ??= topics;
    else if (topic.isStated && claims.length > 0) waiting = undefined;
    // An aside in unknown words, such as "a worry for the board", does not change what the sentence is about.
    if (claims.length > 0 || !topic.stranger || topic.stranger.isCertain || (isBare(reading) && index === 0))
      current = topics;
    readings.push(reading);
  }
  return readings;
}

/** The earlier members of a list. In "Atlas and Beacon have burned …" they take the metric of the last. */
function listed(earlier: Topic[], last: Topic, link: string[]): Topic[] {
  if (
    earlier.length >= 50 ||
    (link.join('') === ',' && earlier.some(({ isNamed, owner }) => !isNamed && owner === last.owner))
  )
    return [];
  return earlier.map((topic) => (topic.isNamed || !last.isNamed ? topic : { ...topic, tiers: last.tiers }));
}

/** "…, as did DSO" and "Red: margin and DSO" repeat what was said of the one before. */
function shareStatements(readings: Reading[]): void {
  for (const [index, reading] of readings.entries()) {
    const last = readings[index - 1];
    if (!last || reading.claims.length > 0 || !reading.topics.at(-1)?.isStated) continue;
    const isEcho =
      /^(as|so)$/.test(reading.link.at(-1) ?? '') &&
      /^(did|is|are|was|were|has|have|does|well as) (\S+ ?){1,3}$/.test(wordsOf(reading));
    const isTail =
      /^(the )?@(metric|subject)( too)?$/.test(wordsOf(reading)) &&
      /^(,|and|,and)$/.test(reading.link.join('')) &&
      /@(metric|subject)$/.test(wordsOf(last)) &&
      readings.slice(index, index + 50).every(({ claims }) => claims.length === 0);
    if (isEcho || isTail) reading.claims = last.claims.filter(({ kind }) => kind !== 'figure');
  }
}

export interface Finding {
  items: Item[];
  problem: string;
}

/** Judges one sentence, and says what it was last about. */
export function checkSentence(sentence: Item[], setting: Setting): { findings: Finding[]; topic: Topic } {
  const isQuestion = sentence.at(-1)?.text === '?';
  const readings = readClauses(splitClauses(sentence), setting);
  shareStatements(readings);
  const figuresOf = new Map<Topic[], Claim[]>();
  for (const { topics, claims } of readings.filter(({ topics }) => topics.length > 1)) {
    figuresOf.set(topics, [...(figuresOf.get(topics) ?? []), ...claims.filter(({ kind }) => kind === 'figure')]);
  }
  const findings: Finding[] = [];
  for (const { items, topics, claims } of readings) {
    const figures = figuresOf.get(topics) ?? [];
    for (const claim of claims) {
      if (isQuestion && claim.kind !== 'figure') continue;
      // As many figures as names are dealt out in order, with or without "respectively".
      const place = figures.length % topics.length === 0 ? figures.indexOf(claim) : -1;
      for (const topic of place < 0 ? topics : topics.slice(place % topics.length, (place % topics.length) + 1)) {
        const problem = judgeClaim(claim, topic);
        if (problem) findings.push({ items, problem });
      }
    }
  }
  const final =
    readings.findLast(({ topics, claims }) => claims.length > 0 || topics.at(-1)?.isNamed) ?? readings.at(-1);
  return { findings, topic: isQuestion ? setting.frame : (final?.topics.at(-1) ?? setting.carried) };
}
