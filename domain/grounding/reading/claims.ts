import { after, before, type Figure, type Item } from '../lexer/items.js';
import { DIRECTIONS } from '../words/claim-words.js';
import { termOf } from '../words/terms.js';
import { isDuration } from '../words/units.js';
import { type Role, type RoleHints, roleOf } from './roles.js';
import { isCommand, type Statement, statementsIn } from './statements.js';
import type { Topic } from './topics.js';

export interface FigureClaim {
  kind: 'figure';
  item: Item;
  figure: Figure;
  role: Role;
  isProjected: boolean;
  isDenied: boolean;
}

export type Claim = FigureClaim | Statement;

const FUTURE =
  / (will|would|could|might|may|should|we'll|going to|expect\S*|project(ed|ion)|forecast\S*|predict\S*|likely|on (track|pace|course) (to|for)|heading|set to|next (week|month|quarter|year)|by (the )?(year|month|quarter) end) /;

/** A label's own words claim nothing: "growth" in "Revenue growth", "budget" in "Projects over budget". */
function maskTerms(items: Item[], { tiers, isNamed }: Topic): Item[] {
  const metrics = isNamed ? (tiers[0] ?? []) : [];
  return items.map((item) => {
    const term = item.kind === 'word' ? termOf(item.text) : undefined;
    const isOwn =
      term &&
      metrics.some(({ core, terms, unit }) =>
        term === 'budget' ? unit !== 'percent' && core.includes(term) : terms.has(term),
      );
    return isOwn && !/^(overdue|late|due|last|remaining|left)$/.test(item.text) ? { ...item, text: '@term' } : item;
  });
}

/** "No" is a zero only before the thing counted: "no overdue issues", but not "no cash worries" or "no change". */
function isZero(items: Item[], index: number, topic: Topic): boolean {
  const follows = after(items, index);
  if (items[index]?.text !== 'no')
    return follows === ''
      ? topic.tiers.length > 0 && !topic.stranger
      : topic.isNamed === true && /^(of (\S+ ){1,3})?(is |are )?(@term|@metric|overdue|late|#)/.test(follows);
  const counted = /^((@metric|@term|overdue|late) )+/.exec(follows)?.[0];
  return (
    topic.isNamed === true &&
    counted !== undefined &&
    /^($|(is|are|was|were|has|have|remains?|left|at|in|on|this|today|now|right|over|past|for|#|\S+ly) )/.test(
      follows.slice(counted.length),
    )
  );
}

function figureClaim(items: Item[], index: number, topic: Topic, hints: RoleHints): FigureClaim[] {
  const item = items[index] as Item;
  const { figure } = item;
  if (!figure || (figure.form === 'none' && !isZero(items, index, topic))) return [];
  const led = before(items, index);
  // "Call them within two days" sets a deadline.
  if (
    isDuration(figure.unit) &&
    / (within|in|next)$/.test(led) &&
    (isCommand(items) || / (should|must|let) /.test(led))
  )
    return [];
  const role = figure.form === 'none' ? hints.usual : roleOf(items, index, hints);
  // "We should review the 7 overdue issues" looks ahead, but its figure does not.
  const isProjected =
    !/ (the|these|those|all|our)$/.test(led) &&
    role !== 'target' &&
    role !== 'limit' &&
    FUTURE.test(`${led} ${after(items, index).replace(/\b(will|would|could|might|may|should|likely) .*/, '')}`);
  const isDenied =
    / (not|never|no longer)( (yet|at|been|be|reached|hit|even|quite))*$/.test(led) &&
    role !== 'target' &&
    role !== 'limit';
  // In "fell below 70%" the figure is where the value now stands; in "fell over 4 points" it is the size of the move.
  const isBound =
    role === 'change' &&
    /^(just |well |slightly )?(above|below|beyond)/i.test(item.raw) &&
    DIRECTIONS.has(items[index - 1]?.text ?? '');
  const claim: FigureClaim = { kind: 'figure', item, figure, role: isBound ? 'current' : role, isProjected, isDenied };
  const isKept =
    role === 'current' &&
    !figure.hedge &&
    / (remain|stay)(s|ed)?( at)?$| (held|holding) at$|@metric (is|are) still( at)?$/.test(led);
  return isKept ? [claim, { ...claim, role: 'kept' }] : [claim];
}

/** What a hedge says about the value when its figure is the target: "below 70% target". Under "Target", it is part of the target. */
function hedgedComparison(claim: FigureClaim, items: Item[], { usual }: RoleHints): Statement[] {
  const index = items.indexOf(claim.item);
  const side = /over|under/.exec(claim.figure.hedge ?? '')?.[0];
  if (
    !side ||
    (usual === 'target' && items.length === 1) ||
    !/^(target|limit)$/.test(claim.role) ||
    /target|goal|threshold|limit|should|aim/.test(before(items, index))
  )
    return [];
  claim.figure = { ...claim.figure, hedge: undefined };
  return [{ kind: 'comparison', side: side === 'over' ? 'above' : 'below', against: 'target', isDenied: false }];
}

/** "Five fewer issues" and "$40K less" carry their direction after the figure. */
function trailingDirection(claim: FigureClaim, items: Item[]): Statement[] {
  const word = /^(?:@\S+ )*(?:(more|extra|additional|longer)|fewer|less|shorter) /.exec(
    after(items, items.indexOf(claim.item)),
  );
  return word && claim.role === 'change'
    ? [{ kind: 'direction', direction: word[1] ? 'up' : 'down', isDenied: false }]
    : [];
}

export function claimsIn(clause: Item[], topic: Topic, hints: RoleHints): Claim[] {
  const items = maskTerms(clause, topic);
  const figures = items.flatMap((_, index) => figureClaim(items, index, topic, hints));
  const implied = figures.flatMap((claim) => [
    ...hedgedComparison(claim, items, hints),
    ...trailingDirection(claim, items),
  ]);
  return [...figures, ...implied, ...statementsIn(items, hints)];
}
