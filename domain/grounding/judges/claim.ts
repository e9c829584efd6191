import type { Fact } from '../../facts.js';
import type { Figure, Item } from '../lexer/items.js';
import type { Metric } from '../reading/catalog.js';
import type { Claim, FigureClaim } from '../reading/claims.js';
import type { Statement } from '../reading/statements.js';
import { factsOf, type Topic } from '../reading/topics.js';
import { DAYS_IN } from '../words/units.js';
import { fits, judgeFigure } from './figure.js';
import { judgeStatement } from './statement.js';
import { valueInWords } from './wording.js';

/** Words that fit several metrics must be true of them all. */
function judgeAll(
  metrics: Metric[],
  topic: Topic,
  judge: (fact: Fact, metric: Metric) => string | undefined,
): string | undefined {
  for (const metric of metrics) {
    const facts = factsOf(metric, topic);
    if (typeof facts === 'string') return facts;
    const problems = facts.map((fact) => judge(fact, metric));
    if (problems.includes(undefined)) continue;
    const labels = metrics.slice(0, 4).map(({ label }) => label);
    return metrics.length > 1 ? `say which is meant, ${labels.join(' or ')}; ${problems[0]}` : problems[0];
  }
  return undefined;
}

function isSameWindow(said: Figure, stated: Figure): boolean {
  const inDays = ({ value, unit }: Figure): number => value * (DAYS_IN[unit ?? stated.unit ?? ''] ?? 1);
  const isUnder = ({ hedge }: Figure): boolean => /under|most/.test(hedge ?? '');
  const isSame =
    inDays(said) === inDays(stated) ||
    (said.hedge === 'at least' && stated.hedge === 'over' && said.value === stated.value + 1);
  return isSame && said.upTo === stated.upTo && isUnder(said) === isUnder(stated);
}

function judgeFigureClaim(
  { item, figure, role, isProjected, isDenied }: FigureClaim,
  topic: Topic,
): string | undefined {
  const likeliest = topic.tiers[0] ?? [];
  if (topic.stranger)
    return `no fact is about "${topic.stranger.raw}", so ${item.raw} cannot be checked; use a fact's own label and subject`;
  if (likeliest.length === 0)
    return `${item.raw} is not tied to any fact; name the fact that it comes from, or leave it out`;
  const isStated = likeliest.some(
    ({ windows, unit }) =>
      (role === 'window' || (figure.unit ? !fits(figure, role, unit) : figure.hedge || figure.upTo)) &&
      windows.some((window) => isSameWindow(figure, window)),
  );
  if (isStated) return undefined;
  if (role === 'window') return `${item.raw} is not a period that the fact states; it is "${likeliest[0]?.label}"`;

  const fitting = topic.tiers
    .map((tier) => tier.filter(({ unit }) => fits(figure, role, unit)))
    .find((tier) => tier.length > 0);
  return judgeAll(fitting ?? likeliest, topic, (fact) => {
    const looksAhead = /runway|cover|forecast|project(ed|ion)|expected/i.test(fact.label) && role === 'current';
    if (isProjected && !looksAhead) return `no fact is a forecast; ${valueInWords(fact)}`;
    const problem = judgeFigure(figure, role, fact);
    if (!isDenied) return problem;
    // Only a real landmark may be denied, or "not $5" would smuggle in any figure.
    const isKnown = figure.hedge || figure.form === 'multiple' || judgeFigure(figure, 'baseline', fact) === undefined;
    return problem && isKnown && fact.value !== null ? undefined : valueInWords(fact);
  });
}

function comparedWith(statement: Statement, metric: Metric, topic: Topic): Fact[] {
  if (statement.kind === 'extreme') {
    const { bySubject } = metric;
    const fact = statement.isHighest ? bySubject[0] : bySubject.findLast(({ value }) => value !== null);
    return fact ? [fact] : [];
  }
  if (statement.kind !== 'comparison' || typeof statement.against === 'string') return [];
  const rival: Item = statement.against;
  const facts = factsOf(
    rival.metrics?.[0] ?? metric,
    rival.metrics ? { ...topic, isOwned: false } : { ...topic, owner: rival, isOwned: true },
  );
  return typeof facts === 'string' ? [] : facts;
}

/** Of a subject's several metrics, those that a statement could be about. */
function relevant(metrics: Metric[], statement: Statement, topic: Topic): Metric[] {
  const some = metrics.filter((metric) => {
    const [fact] = factsOf(metric, topic);
    if (typeof fact !== 'object') return false;
    return statement.kind === 'direction' ? fact.previous != null : fact.status;
  });
  return some.length > 0 ? some : metrics;
}

function judgeStatementClaim(statement: Statement, topic: Topic): string | undefined {
  const { stranger, tiers } = topic;
  const isPlain = statement.kind === 'rating' || (statement.kind === 'comparison' && statement.against !== 'previous');
  if (stranger) {
    const isOpinion =
      statement.kind === 'missing' || statement.kind === 'extreme' || !(stranger.isCertain || isPlain || topic.isNamed);
    if (isOpinion) return undefined;
    if (stranger.isCertain || !topic.isNamed || isPlain)
      return `no fact is about "${stranger.raw}"; use a fact's own label and subject`;
  }
  const [metrics] = tiers;
  if (!metrics) return isPlain && topic.owner ? `no fact is about "${topic.owner.raw}"` : undefined;
  return judgeAll(relevant(metrics, statement, topic), topic, (fact, metric) =>
    judgeStatement(statement, fact, comparedWith(statement, metric, topic)),
  );
}

/** Nothing if the claim holds for the topic; otherwise what is true, or why it cannot be checked. */
export function judgeClaim(claim: Claim, topic: Topic): string | undefined {
  return claim.kind === 'figure' ? judgeFigureClaim(claim, topic) : judgeStatementClaim(claim, topic);
}
