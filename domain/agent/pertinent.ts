import { escapeMarkdown } from '../report/markdown.js';
import { listed } from '../report/words.js';
import { asksForecast, NO_FORECAST } from './answers/answer.js';
import { visibleFigures } from './answers/attention.js';
import { editionOf, explainCoverage } from './answers/when.js';
import { comparedWith, type Figure, figuresOf, isAbout } from './figures.js';
import type { Edition, Library } from './library.js';
import { ranked } from './ranking.js';
import { type Topic, twinsOf } from './reading/topic.js';

const MOST_FIGURES = 30;
const LEADERS = 3;

/** "What does Globex owe?", where no client is called that. The organization's total would pass the gate, and mislead. */
function asksOfStranger(latest: Edition, topic: Topic): boolean {
  return topic.unread.length > 0 && topic.unread.every(({ isProper }) => isProper) && isPerSubject(latest, topic);
}

function isPerSubject({ config }: Edition, { entries }: Topic): boolean {
  return entries.flatMap((entry) => [entry, ...twinsOf(config, entry)]).some(({ scopes }) => scopes.some(Boolean));
}

/** Without its capital, a word that no dictionary has may as well be a slip. So a model answers, above a warning. */
async function warnOfStrangers(latest: Edition, topic: Topic): Promise<string[]> {
  if (topic.unread.length === 0 || topic.subjects.length > 0 || !isPerSubject(latest, topic)) return [];
  const { isTerm, LISTED, rarity } = await import('../redaction/words/lexicon.js');
  const isOdd = (key: string): boolean => /^\p{L}{3,40}$/u.test(key) && rarity(key) > LISTED && !isTerm(key);
  const odd = topic.unread.filter(({ text }) => isOdd(text.toLowerCase())).map(({ text }) => `“${text}”`);
  return odd.length > 0 ? [`I know no client, project or person called ${listed(odd, 4)}.`] : [];
}

/** Code deals with a name that fits two or nobody. A calendar month or a row is no fact that a model could cite. */
export function needsNoModel(latest: Edition, topic: Topic): boolean {
  const { choices, periods, unread, aspects } = topic;
  const isUncitable = periods.some(({ type }) => type === 'month') || aspects.join() === 'rows';
  return choices.length > 0 || (unread.length === 0 && isUncitable) || asksOfStranger(latest, topic);
}

function figuresFor(latest: Edition, { entries, subjects, among, order, count }: Topic): Figure[] {
  const named = entries.filter(({ type }) => type === 'kpi' || type === 'measure');
  if (named.length === 0) return subjects.flatMap((subject) => visibleFigures(latest, subject));
  return named.flatMap(({ key }) => {
    const all = figuresOf(latest, key);
    if (subjects.length > 0) return all.filter((figure) => subjects.some((subject) => isAbout(figure, subject)));
    const overall = all.filter(({ subject }) => subject === null);
    if (overall.length > 0 && among.length === 0 && !order) return overall;
    return ranked(latest.config.scorecard, all, order ?? 'most').slice(0, Math.max(LEADERS, count ?? 0));
  });
}

/**
 * The figures that a question names, so that it needs no tool. The gate reads no dates, so where the question is about
 * another time than these, code says so under the answer.
 */
async function findFigures(library: Library, topic: Topic): Promise<{ figures: Figure[]; notes: string[] }> {
  const { latest } = library;
  const figures = figuresFor(latest, topic).slice(0, MOST_FIGURES);
  const [period, second] = topic.periods;
  if (asksForecast(topic)) return { figures, notes: [NO_FORECAST] };
  if (!period) return { figures, notes: [] };

  const coverage = topic.trend ? [] : figures.flatMap((figure) => explainCoverage(latest, figure, period) ?? []);
  if (period.type === 'recent' && !topic.trend) return { figures, notes: coverage };
  const earlier = second ? null : await editionOf(library, period);
  if (earlier)
    return { figures: earlier.date < latest.date ? comparedWith(figures, earlier) : figures, notes: coverage };
  const words = listed(topic.periods.map((each) => `“${escapeMarkdown(each.words)}”`));
  return { figures, notes: [`These are the latest figures, and not those for ${words}.`] };
}

export async function findPertinent(library: Library, topic: Topic): Promise<{ figures: Figure[]; notes: string[] }> {
  const { figures, notes } = await findFigures(library, topic);
  return { figures, notes: [...(await warnOfStrangers(library.latest, topic)), ...notes] };
}
