import type { SubjectKind } from '../../names.js';
import { formatFigure } from '../../report/figures.js';
import { escapeMarkdown, linkName } from '../../report/markdown.js';
import { listed } from '../../report/words.js';
import { comparedWith, type Figure, isAdditive, sumOf } from '../figures.js';
import type { Edition } from '../library.js';
import { canJudge, movers, ranked } from '../ranking.js';
import type { Topic } from '../reading/topic.js';
import { bullets, inSentence, movement, rated, trendOf } from './sentences.js';

const USUAL_COUNT = 5;
const MOST_LISTED = 20;

export const PLURALS: Record<SubjectKind, string> = { client: 'clients', project: 'projects', person: 'people' };
const SUPERLATIVES = { most: 'highest', least: 'lowest', worst: 'worst', best: 'best' };
const MOVES = { up: 'rose', down: 'fell', worse: 'got worse', better: 'got better', any: 'changed' };

export function listSubjects({ config: { scorecard } }: Edition, figures: Figure[], moves = false): string {
  const lines = figures.slice(0, MOST_LISTED).map((figure) => {
    const move = moves && movement(scorecard, figure);
    return `${linkName(figure)}: ${rated(scorecard, figure)}${move ? `, ${move}` : ''}`;
  });
  return bullets(figures.length > MOST_LISTED ? [...lines, 'The scorecard lists the rest.'] : lines);
}

function answerMovers(
  edition: Edition,
  all: Figure[],
  { trend = 'any', count, order }: Topic,
  earlier?: Edition,
): string[] {
  const label = inSentence(all[0]?.label ?? '');
  if (!earlier) return [`I have no earlier analysis to compare ${label} with.`];
  const { scorecard } = edition.config;
  const judged = trend === 'worse' || trend === 'better';
  const direction = judged && !canJudge(scorecard, all[0] as Figure) ? 'any' : trend;
  const compared = comparedWith(all, earlier);
  const moved = movers(scorecard, compared, direction);
  const unknown = compared.filter(({ previous }) => previous === null).map(linkName);
  const rest = unknown.length > 0 ? [`I have no earlier value for ${listed(unknown, 5)}.`] : [];
  if (moved.length === 0) return [`There is nobody whose ${label} ${MOVES[direction]}.`, ...rest];
  const shown = (order === 'least' ? moved.reverse() : moved).slice(0, count ?? MOST_LISTED);
  return [
    `Where ${label} ${MOVES[direction]}, the ${order === 'least' ? 'smallest' : 'largest'} move first:`,
    listSubjects(edition, shown, true),
    ...rest,
  ];
}

/** Ranks, lists or adds up the subjects of one KPI. `earlier` is what a trend is counted from. */
export function answerLeague(
  edition: Edition,
  all: Figure[],
  topic: Topic,
  earlier: Edition[],
  past: boolean,
): string[] {
  const { config } = edition;
  const { scorecard } = config;
  const first = all[0] as Figure;
  if (topic.trend && topic.byChange) return answerMovers(edition, all, topic, earlier[0]);

  const label = inSentence(first.label);
  const kinds = PLURALS[first.subjectKind as SubjectKind];
  const asked = topic.order ?? (first.status ? 'worst' : 'most');
  const order = (asked === 'worst' || asked === 'best') && !canJudge(scorecard, first) ? 'most' : asked;
  const additive = isAdditive(config, first.name);
  // Whoever owes nothing is no answer to "who owes us?".
  const league = ranked(scorecard, all, order).filter(
    ({ status, value }) =>
      (!topic.rating || status === topic.rating) && (!additive || value !== 0 || order === 'least'),
  );
  const lacking = all.filter(({ value }) => value === null).map(linkName);
  const notes = lacking.length > 0 ? [`It has no value for ${listed(lacking, 5)}.`] : [];
  const [leader] = league;
  if (!leader)
    return [
      `None of the ${kinds} has ${topic.rating ? `a ${label} rated ${escapeMarkdown(topic.rating)}` : `any ${label}`}.`,
      ...notes,
    ];

  if (topic.count === 1) {
    const tied = league.filter(({ value }) => value === leader.value);
    const who = `${listed(tied.map(linkName), 5)} ${past ? 'had' : tied.length > 1 ? 'have' : 'has'}`;
    const trend =
      topic.trend && tied.length === 1
        ? ` ${trendOf(
            scorecard,
            earlier.flatMap((each) => comparedWith([leader], each)),
          )}`
        : '';
    const next = league
      .slice(tied.length, tied.length + 2)
      .map((figure) => `${linkName(figure)} (${rated(scorecard, figure)})`);
    const lead = `${who} the ${SUPERLATIVES[order]} ${label}: ${rated(scorecard, leader)}${tied.length > 1 ? ' each' : ''}.${trend}`;
    return [lead, ...(next.length > 0 ? [`Next: ${listed(next)}.`] : []), ...notes];
  }

  const shown = league.slice(0, topic.count ?? (topic.order ? USUAL_COUNT : MOST_LISTED));
  const total = additive && !topic.rating ? sumOf(all.map(({ value }) => value)) : null;
  const share = shown.length < league.length ? `${shown.length} of ${league.length}` : `${league.length}`;
  const lead = `${escapeMarkdown(first.label)}${total === null ? '' : ` adds up to ${formatFigure(total, first.unit)}`}`;
  return [
    `${lead}${total === null ? ',' : '. It is listed'} for ${share} ${league.length === 1 ? first.subjectKind : kinds}, the ${SUPERLATIVES[order]} first:`,
    listSubjects(edition, comparedWith(shown, earlier[0] ?? null), topic.trend !== undefined),
    ...(topic.trend && earlier.length === 0 ? ['I have no earlier analysis to compare them with.'] : []),
    ...notes,
  ];
}
