import { addDays, daysBetween, formatMonth, type IsoDate } from '../../calendar.js';
import { formatFigure } from '../../report/figures.js';
import { escapeMarkdown } from '../../report/markdown.js';
import { type Figure, measuresOf } from '../figures.js';
import type { Edition, Library } from '../library.js';
import type { Period } from '../reading/periods.js';
import type { Topic } from '../reading/topic.js';
import { spanInWords, spanOf } from './detail.js';

const WEEK_SLACK = 6;
const LONG_VIEW_DAYS = 28;

/** The analysis of a day, or one at most `slack` days before it. */
export async function editionNear(library: Library, date: IsoDate, slack = WEEK_SLACK): Promise<Edition | null> {
  const found = await library.on(date);
  return found && daysBetween(found.date, date) <= slack ? found : null;
}

/** The analysis that stands for a period, or for its start. */
export function editionOf(library: Library, period: Period): Promise<Edition | null> {
  return period.from
    ? editionNear(library, period.from, period.type === 'day' ? period.slack : undefined)
    : Promise.resolve(null);
}

/** What "is it getting worse?" is measured against: the analysis before, and one of about four weeks ago. */
export async function usualComparisons(library: Library): Promise<Edition[]> {
  const { date, baseline } = library.latest;
  const found = await Promise.all([
    library.on(baseline?.date ?? addDays(date, -1)),
    editionNear(library, addDays(date, -LONG_VIEW_DAYS)),
  ]);
  const [last, long] = found;
  return [...(last ? [last] : []), ...(long && last && long.date < last.date ? [long] : [])];
}

/** Calendar months, for a KPI that is one charted measure. Null where there is no such series. */
export function answerMonths(
  { config, findings }: Edition,
  { entries, subjects, among, order, periods }: Topic,
): string[] | null {
  if (entries.length === 0 || subjects.length > 0 || among.length > 0 || order) return null;
  const lines = entries.flatMap(({ type, key }) =>
    periods.map((period) => {
      const name = type === 'kpi' ? config.scorecard.kpis[key]?.formula : key;
      const series = findings.series.find(({ measure }) => measure === name);
      const point = period.type === 'month' && series?.points.find(({ month }) => month === period.month);
      const measure = config.measures[name ?? ''];
      if (!point || point.value === null || !measure) return null;
      const value = formatFigure(point.value, measure.unit === 'money' ? findings.currency : measure.unit);
      const open = point.month === findings.provisionalMonth ? ' (provisional)' : '';
      return `${escapeMarkdown(measure.label)} ${measure.kind === 'balance' ? 'at the end of' : 'in'} ${formatMonth(point.month)}: ${value}${open}.`;
    }),
  );
  return lines.includes(null) ? null : [lines.join(' ')];
}

/** A KPI with a period of its own is not passed off as the figure for another. */
export function explainCoverage(edition: Edition, figure: Figure, { words }: Period): string | null {
  const span = spanOf(edition, figure);
  const own = measuresOf(edition.config, figure.name).some(
    ({ window }) => window?.replace('closed ', '') === words.toLowerCase().replace('past', 'last'),
  );
  const isStock = measuresOf(edition.config, figure.name).every(({ window }) => !window || window === 'latest');
  if (own || isStock) return null;
  const covers = span ? `covers ${spanInWords(span)}` : 'covers a period of its own';
  return `I have no figure for “${escapeMarkdown(words)}” alone: ${escapeMarkdown(figure.label)} ${covers}.`;
}
