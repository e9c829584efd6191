import type { Fact } from '../../facts.js';
import type { Item } from '../lexer/items.js';
import { wordSet } from '../words/word-set.js';
import { candidates, type Tiers } from './candidates.js';
import type { Catalog, Metric } from './catalog.js';
import { findStranger, type Stranger } from './strangers.js';

/** What a clause is about, and so what the next one may be about without saying so. */
export interface Topic {
  tiers: Tiers;
  /** A subject, or a name that no fact is about. */
  owner?: Item;
  /** The owner was named with the metric, so the organization's own figure cannot stand in for theirs. */
  isOwned?: boolean;
  /** Its owner is an unknown name that heads a section, which is then all about them. */
  isHeading?: boolean;
  stranger?: Stranger;
  /** The clause itself names a metric, an owner or a stranger. */
  isStated?: boolean;
  /** The clause itself names a metric. */
  isNamed?: boolean;
}

export const NO_TOPIC: Topic = { tiers: [] };

export interface Surroundings {
  /** The topic of the clause or sentence before. */
  carried: Topic;
  /** The topic of the heading, list parent or table row. */
  frame: Topic;
  isOpening: boolean;
  /** The sentence goes on about the same owner, as after "and" but not after a full stop. */
  continues: boolean;
}

const PRONOUNS = wordSet('it its they their he she his her whose');
const EVERYONE = wordSet('overall company agency firm team organization organisation our we combined everyone');

export function topicOf(
  items: Item[],
  { carried, frame, isOpening, continues }: Surroundings,
  catalog: Catalog,
): Topic {
  const named = items.find(({ kind }) => kind === 'subject') ?? items.find(({ kind }) => kind === 'name');
  const hasPronoun = items.some(
    ({ text }, index) =>
      PRONOUNS.has(text) && !/^(target|threshold|goal|previous|limit)$/.test(items[index + 1]?.text ?? ''),
  );
  const isEveryone = items.some(
    ({ text }, index) =>
      (EVERYONE.has(text) && index < 3) ||
      (text === 'total' && items[index + 1]?.kind === 'metric') ||
      text === 'overall',
  );
  const own = candidates(items, (named ?? carried.owner)?.id, carried.tiers[0] ?? [], catalog);
  const theirs = catalog.bySubject.get(named?.id ?? '') ?? [];
  const inherited = named?.id
    ? [(carried.tiers[0] ?? []).filter((metric) => metric.facts.has(named.id ?? '')), theirs]
    : carried.tiers;
  const tiers = own.length > 0 ? own : inherited.filter((tier) => tier.length > 0);
  const stranger = findStranger(items, tiers[0] ?? [], isOpening);
  const isNamed = own.length > 0;
  const isStated = own.length > 0 || named !== undefined || stranger !== undefined;

  if (named) return { tiers, owner: named, isOwned: true, stranger, isStated, isNamed };
  if (isEveryone && (own.length > 0 || items[0]?.text !== 'we')) return { tiers, stranger, isStated: true, isNamed };
  if (!isNamed)
    return {
      tiers,
      owner: carried.owner,
      isOwned: carried.isOwned,
      stranger: stranger ?? carried.stranger,
      isStated,
      isNamed,
    };
  const needsOwner = !tiers[0]?.some((metric) => metric.facts.has(''));
  const source = hasPronoun || continues || needsOwner ? carried : frame;
  const isStrangers = (hasPronoun || needsOwner) && source.stranger?.isCertain;
  return {
    tiers,
    owner: source.owner,
    isOwned:
      source.isHeading ||
      (hasPronoun &&
        source.owner?.kind === 'subject' &&
        /^(its|their|his|her|he|she|it|they)$/.test(items[0]?.text ?? '')),
    stranger: stranger ?? (isStrangers ? source.stranger : undefined),
    isStated,
    isNamed,
  };
}

/** The facts of a metric that a topic means (several only if they were given twice), or why there are none. */
export function factsOf(metric: Metric, { owner, isOwned }: Topic): Fact[] | string {
  const theirs = owner?.id ? metric.facts.get(owner.id) : undefined;
  if (theirs) return theirs;
  const whole = metric.facts.get('');
  // A name may be the organization's own, or only linger from an earlier clause. Two signs that it is neither are
  // enough: it was said with the metric, it has facts of its own, the metric is kept per subject.
  const doubts = [isOwned, owner?.id !== undefined, metric.facts.size > 1].filter(Boolean).length;
  const mayBeWhole = !owner || doubts < 2;
  if (whole && mayBeWhole) return whole;
  if (owner) return `there is no fact on ${metric.label} for ${owner.raw}`;
  const [first = []] = metric.facts.values();
  return metric.facts.size === 1 ? first : `say whose ${metric.label} is meant, such as ${first[0]?.subject}`;
}
