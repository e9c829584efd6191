import { formatDate } from '../../calendar.js';
import { escapeMarkdown, pinFigures } from '../../report/markdown.js';
import { listed } from '../../report/words.js';
import { comparedWith, figureOf, figuresOf } from '../figures.js';
import type { Library } from '../library.js';
import type { Topic } from '../reading/topic.js';
import { answerEntry, answerSubject, type View } from './about.js';
import { answerAttention, answerChanges, answerOverview, answerRated } from './attention.js';
import { askWhich, explainUnread, menuOf } from './menu.js';
import { answerMonths, editionOf, explainCoverage, usualComparisons } from './when.js';

const MOST_ENTRIES = 4;
const MOST_SUBJECTS = 6;
export const NO_FORECAST = 'I do not forecast: I have only the figures of analyses that have been run.';

export interface Answer {
  /** Markdown, in which each figure links to its fact in its own run. */
  text: string;
  /** False where it says that it cannot answer, asks back, or gives only the nearest that it has. */
  isAnswered: boolean;
}

export function asksForecast({ aspects, periods, entries }: Topic): boolean {
  const isOwn = entries.some(({ type, label }) => type !== 'kpi' || /forecast|runway/i.test(label));
  return periods.some(({ type }) => type === 'future') || (aspects.includes('forecast') && !isOwn);
}

async function describe(view: View, topic: Topic): Promise<string[]> {
  const { edition } = view;
  const { entries, subjects, aspects, rating, trend, among, order, periods } = topic;
  if (entries.length > 0) return (await Promise.all(entries.map((entry) => answerEntry(view, entry, topic)))).flat();
  if (subjects.length > 0) return subjects.flatMap((subject) => answerSubject(view, subject, topic));
  if (rating) return answerRated(edition, topic);
  if (aspects.includes('attention')) return answerAttention(edition, topic);
  if (among.length > 0 || order) return [];
  if (trend) return periods.length === 0 ? answerChanges(edition) : answerChanges(against(view));
  return aspects.includes('overview') ? answerOverview(edition) : [];
}

/** The analysis, as if the earlier one had been its baseline. */
function against({ edition, earlier: [earlier] }: View): View['edition'] {
  if (!earlier) return edition;
  const known = (flag: { rule: string; subject: string | null }): boolean =>
    earlier.flags.some(({ rule, subject }) => rule === flag.rule && subject === flag.subject);
  return {
    ...edition,
    baseline: earlier,
    metrics: comparedWith(
      edition.metrics.map((metric) => figureOf(edition, metric)),
      earlier,
    ),
    flags: edition.flags.map((flag) => ({ ...flag, isNew: !known(flag) })),
  };
}

/** What the reader must know before the figures, where they are not quite what was asked for. */
function prefaces({ edition }: View, topic: Topic): string[] {
  const {
    entries,
    periods: [period],
    trend,
    isHinted,
    quantity,
    among,
    unread,
  } = topic;
  const figures = entries.flatMap(({ type, key }) =>
    type === 'kpi' || type === 'measure' ? figuresOf(edition, key).slice(0, 1) : [],
  );
  const uncounted = quantity === 'count' && among.length === 0 && entries.some(({ unit }) => unit === 'money');
  return [
    ...(unread.length > 0 ? [`${explainUnread(topic)} The nearest that I have:`] : []),
    ...(isHinted && unread.length === 0
      ? [`I take that to mean ${listed(entries.map(({ label }) => escapeMarkdown(label)))}.`]
      : []),
    ...(uncounted ? ['I have the amount, and no count.'] : []),
    ...(period && !trend ? figures.flatMap((figure) => explainCoverage(edition, figure, period) ?? []) : []),
  ];
}

/** Answers from the facts alone. What it cannot answer as it was asked, it says first. */
export async function answerTopic(library: Library, topic: Topic): Promise<Answer> {
  const { latest } = library;
  const { entries, subjects, choices, unread, periods, trend, aspects } = topic;
  const decline = (...paragraphs: string[]): Answer => ({ text: paragraphs.join('\n\n'), isAnswered: false });
  if (asksForecast(topic)) return decline(NO_FORECAST);
  if (unread.length > 0 && (entries.length === 0 || unread.length > 2 || unread.some(({ isProper }) => isProper)))
    return decline(explainUnread(topic), ...menuOf(latest));
  if (choices.length > 0) return decline(...askWhich(choices));
  if (entries.length > MOST_ENTRIES || subjects.length > MOST_SUBJECTS)
    return decline('That is a lot at once. Ask about fewer things.');

  const [period, second] = periods;
  const months = period && unread.length === 0 && (!trend || second) && answerMonths(latest, topic);
  if (months) return { text: months.join('\n\n'), isAnswered: true };
  const isPresent = !period || (period.type === 'recent' && !trend);
  const other = isPresent || second ? null : await editionOf(library, period);
  if (!isPresent && (!other || (trend && other.date >= latest.date))) {
    const words = listed(periods.map((each) => `“${escapeMarkdown(each.words)}”`));
    return decline(
      `I have no figure for ${words}${second ? ' together' : ''}. I can give the latest, or that of an earlier day on which I ran an analysis.`,
    );
  }

  const earlier = !trend ? [] : other ? [other] : await usualComparisons(library);
  const view = { library, edition: (!trend && other) || latest, earlier };
  const paragraphs = await describe(view, topic);
  if (paragraphs.length === 0)
    return decline(...(aspects.includes('help') ? [] : ['I cannot tell which figure you mean.']), ...menuOf(latest));
  const day = view.edition === latest ? [] : [`From the analysis of ${formatDate(view.edition.date)}:`];
  const text = [...prefaces(view, topic), ...day, ...paragraphs].join('\n\n');
  return { text: pinFigures(text, view.edition.run), isAnswered: unread.length === 0 };
}
