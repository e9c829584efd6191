import { VERBS } from '../words/plain-words.js';
import type { Claim } from './claims.js';
import { type Clause, isListLink, wordsOf } from './clauses.js';
import type { Topic } from './topics.js';

/** A clause with what it is about and what it claims. */
export interface Reading extends Clause {
  /** Several, where a list shares its predicate: "Cash and DSO fell". */
  topics: Topic[];
  claims: Claim[];
  /** What its own words name, which is nothing where it only carries a topic on. */
  own: Pick<Topic, 'isNamed' | 'isStated'>;
}

/** Only a name, waiting for its predicate. */
export function isBare({ items, claims, own }: Reading): boolean {
  const hasMore = items.some(({ text }) => VERBS.has(text) || /^(unlike|like|for|in|at|on|after)$/.test(text));
  return claims.length === 0 && own.isStated === true && items.length <= 5 && !hasMore && items[0]?.text !== 'of';
}

/** The earlier members of a list that a clause ends. In "Atlas and Beacon have burned …" they take its metric. */
export function listedBefore(last: Reading | undefined, clause: Clause, topic: Topic): Topic[] {
  if (!last || !isBare(last) || !topic.isStated || !isListLink(clause)) return [];
  const { topics } = last;
  if (topics.some(({ stranger }) => stranger && (!stranger.isCertain || clause.link.join('') === ','))) return [];
  // "Atlas, burn is 41%" addresses one subject.
  if (clause.link.join('') === ',' && topics.some(({ isNamed, owner }) => !isNamed && owner === topic.owner)) return [];
  return topics.map((each) => (each.isNamed || !topic.isNamed ? each : { ...each, tiers: topic.tiers }));
}

/** "…, as did DSO" and "the red ones are margin and DSO" repeat what was said of the one before. */
export function shareClaims(readings: Reading[]): void {
  const lastClaim = readings.findLastIndex(({ claims }) => claims.length > 0);
  for (const [index, reading] of readings.entries()) {
    const last = readings[index - 1];
    const words = wordsOf(reading);
    // "Cash fell to $5 and DSO to 52 days" leaves out its second verb.
    if (
      last &&
      /^(the )?@(metric|subject) (to|by|from) #/.test(words) &&
      reading.claims.every(({ kind }) => kind === 'figure')
    )
      reading.claims.push(...last.claims.filter(({ kind }) => kind === 'direction'));
    if (!last || reading.claims.length > 0 || !reading.topics.at(-1)?.isStated) continue;
    const isEcho =
      /^(as|so|nor)$/.test(reading.link.at(-1) ?? '') &&
      /^(did|is|are|was|were|has|have|does|well as)( \S+){1,3}$/.test(words);
    const isTail =
      /^(the )?@(metric|subject)$/.test(words) && isListLink(reading) && /@(metric|subject)$/.test(wordsOf(last));
    const isSame =
      /^@(metric|subject) (\S+ )?(too|also)$/.test(words) ||
      (isEcho && last.claims.every(({ kind }) => kind === 'figure'));
    if (isSame) reading.claims = last.claims;
    else if (isEcho || (isTail && index > lastClaim))
      reading.claims = last.claims.filter(({ kind }) => kind !== 'figure');
    else if (/^@(metric|subject) (is|are|did|has) not$/.test(words)) {
      reading.claims = last.claims.flatMap((claim) =>
        claim.kind === 'figure' ? [] : { ...claim, isDenied: !claim.isDenied },
      );
    }
  }
}

/** The topics that a claim is about. As many figures as names are dealt out in order, as by "respectively". */
export function topicsOf(claim: Claim, topics: Topic[], readings: Reading[]): Topic[] {
  if (topics.length === 1 || claim.kind !== 'figure') return topics;
  const figures = readings.flatMap((each) =>
    each.topics === topics ? each.claims.filter(({ kind }) => kind === 'figure') : [],
  );
  if (figures.length % topics.length !== 0) return topics;
  const place = figures.indexOf(claim) % topics.length;
  return topics.slice(place, place + 1);
}
