import { formatFigure } from '../../report/figures.js';
import { escapeMarkdown, linkName } from '../../report/markdown.js';
import {
  comparedWith,
  differenceOf,
  type Figure,
  figuresOf,
  isAbout,
  isAdditive,
  type Subject,
  subjectOf,
  sumOf,
} from '../figures.js';
import type { Edition, Library } from '../library.js';
import type { Topic } from '../reading/topic.js';
import type { Entry } from '../reading/vocabulary.js';
import { answerGateZero, answerRule, describeFlags, flagsAbout, visibleFigures } from './attention.js';
import { countedIn, explainParts, rowsBehind } from './detail.js';
import { answerLeague, listSubjects, PLURALS } from './league.js';
import { describeNoted, memoryOf } from './noted.js';
import { bullets, inSentence, movement, stated, trendOf } from './sentences.js';

/** The analysis that a question is about, and those that its trend is counted from. */
export interface View {
  library: Library;
  edition: Edition;
  earlier: Edition[];
}

const isPast = ({ library, edition }: View): boolean => edition.date < library.latest.date;

function listFigures(view: View, figures: Figure[], { trend }: Topic): string {
  const { scorecard } = view.edition.config;
  const lines = comparedWith(figures, view.earlier[0] ?? null).map((figure) => {
    const move = trend && movement(scorecard, figure);
    return stated(scorecard, figure, { past: isPast(view), unnamed: true }) + (move ? ` It is ${move}.` : '');
  });
  return bullets(
    trend && view.earlier.length === 0 ? [...lines, 'I have no earlier analysis to compare them with.'] : lines,
  );
}

/** All that is known of a client, a project or a person. */
export function answerSubject(view: View, subject: Subject, topic: Topic): string[] {
  const figures = visibleFigures(view.edition, subject);
  const [first] = figures;
  if (!first) return [`That analysis has no figure for ${escapeMarkdown(subject.name)}.`];
  const flags = flagsAbout(view.edition, [subject]);
  const flagged = flags.length > 0 ? ['Flagged:', describeFlags(view.edition, flags)] : [];
  return [
    `**${linkName(first)}** (${subject.kind}):`,
    listFigures(view, figures, topic),
    ...flagged,
    ...describeNoted(memoryOf(view.library.memory, subject)),
  ];
}

async function answerFigure(view: View, figure: Figure, { trend, aspects }: Topic): Promise<string[]> {
  const { library, edition, earlier } = view;
  const { scorecard } = edition.config;
  const explains = aspects.includes('why') || aspects.includes('definition');
  const description = explains && figure.name === figure.key && scorecard.kpis[figure.key]?.description;
  const lead = [
    stated(scorecard, figure, { past: isPast(view) }),
    ...(trend && figure.value !== null
      ? [
          trendOf(
            scorecard,
            earlier.flatMap((each) => comparedWith([figure], each)),
          ),
        ]
      : []),
  ];
  const counted = countedIn(edition, figure);
  const parts = explains ? explainParts(edition, figure) : [];
  const wantsRows =
    !isPast(view) &&
    figure.value !== null &&
    (aspects.includes('rows') || (aspects.includes('why') && parts.length === 0));
  const flags =
    aspects.includes('why') || aspects.includes('attention')
      ? edition.flags.filter(
          ({ kpi, subject }) => kpi === figure.key && (!figure.subject || subject === figure.subject),
        )
      : [];
  return [
    lead.join(' '),
    ...(counted.length > 0 ? [`${escapeMarkdown(counted[0]?.label ?? '')}:`, listSubjects(edition, counted)] : []),
    ...(description ? [escapeMarkdown(description)] : []),
    ...parts,
    ...(wantsRows ? (await rowsBehind(library, figure)).listed : []),
    ...(flags.length > 0 ? ['Flagged:', describeFlags(edition, flags)] : []),
    ...(trend || aspects.includes('why') ? describeNoted(memoryOf(library.memory, subjectOf(figure), figure.key)) : []),
    ...(aspects.includes('why') ? ['That is what the figure rests on. The data does not say what caused it.'] : []),
  ];
}

/** For two or more named subjects, what a reader would otherwise work out. */
function combine({ edition: { config } }: View, figures: Figure[]): string[] {
  const [a, b, third] = figures;
  const total = sumOf(figures.map(({ value }) => value));
  if (!a || !b || total === null) return [];
  const gap = formatFigure(differenceOf(a, b) as number, a.unit).replace('%', ' points');
  const sentences = [
    ...(isAdditive(config, a.name) ? [`Together: ${formatFigure(total, a.unit)}.`] : []),
    ...(third ? [] : [`The difference is ${gap}.`]),
  ];
  return sentences.length > 0 ? [sentences.join(' ')] : [];
}

export async function answerEntry(view: View, { type, key, label, scopes }: Entry, topic: Topic): Promise<string[]> {
  const { edition, earlier } = view;
  const { subjects, among, order, rating } = topic;
  if (type === 'question') return answerGateZero(edition, key);
  if (type === 'rule') return answerRule(edition, key, subjects);
  if (type === 'category')
    return [
      listFigures(
        view,
        visibleFigures(edition, null).filter((each) => edition.config.scorecard.kpis[each.key]?.category === key),
        topic,
      ),
    ];

  const all = figuresOf(edition, key);
  const overall = all.find(({ subject }) => subject === null);
  const each = all.filter(({ subject }) => subject !== null);
  const asksWho = among.length > 0 || order !== undefined;
  const kinds = subjects.length > 0 ? subjects.map(({ kind }) => kind) : among;
  const isCount = subjects.length === 0 && Boolean(edition.config.scorecard.kpis[key]?.count);
  const has = scopes.map((scope) => (scope ? PLURALS[scope] : 'the whole organization')).join(' and ');
  if (
    !isCount &&
    (subjects.length > 0 || asksWho) &&
    !scopes.some((scope) => scope && (kinds.length === 0 || kinds.includes(scope)))
  )
    return [`I have ${inSentence(label)} only for ${has}, so I cannot answer that.`];
  if (overall?.detail.missing && each.length === 0) return answerFigure(view, overall, topic);

  if (subjects.length > 0) {
    const found = subjects.map((subject) => ({ subject, figure: each.find((figure) => isAbout(figure, subject)) }));
    const answers = await Promise.all(
      found.map(({ subject, figure }) =>
        figure
          ? answerFigure(view, figure, topic)
          : [`The analysis has no ${inSentence(label)} for ${escapeMarkdown(subject.name)}.`],
      ),
    );
    const figures = found.flatMap(({ figure }) => figure ?? []);
    return [...answers.flat(), ...(figures.length === found.length ? combine(view, figures) : [])];
  }
  if (overall && (isCount || !asksWho)) return answerFigure(view, overall, topic);
  if (each.length === 0) return [`The analysis has no ${inSentence(label)} for anybody${rating ? ' to rate' : ''}.`];
  return answerLeague(edition, each, topic, earlier, isPast(view));
}
