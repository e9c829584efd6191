import { Decimal } from 'decimal.js';
import { formatDate, type Span } from '../../calendar.js';
import { describeInputs } from '../../metrics/describe-inputs.js';
import { compile } from '../../metrics/expression.js';
import { formatFigure } from '../../report/figures.js';
import { escapeMarkdown, linkFigure } from '../../report/markdown.js';
import { counted } from '../../report/words.js';
import { cutTo } from '../../storable.js';
import { type Figure, figuresOf, inputsOf, isAbout, isKpi, subjectOf } from '../figures.js';
import type { Edition, Library, SourceRow } from '../library.js';
import { ranked } from '../ranking.js';
import { bullets, rated } from './sentences.js';

const MOST_ROWS_LISTED = 5;
const LONGEST_NAME = 80;

export function spanInWords({ from, to }: Span): string {
  return from === to ? formatDate(to) : `${formatDate(from)} to ${formatDate(to)}`;
}

/** The measures and KPIs that a figure was computed from. */
export function partsOf(edition: Edition, figure: Figure): Figure[] {
  if (figure.name !== figure.key || edition.config.scorecard.kpis[figure.key]?.count) return [];
  return inputsOf(edition.config, figure.key).flatMap((name) => {
    const all = figuresOf(edition, name);
    const part = all.find((each) => isAbout(each, subjectOf(figure))) ?? all.find(({ subject }) => subject === null);
    return !part ? [] : isKpi(edition.config, name) ? part : { ...part, key: figure.key };
  });
}

/** The days that a figure, or the first of its measures that has any, covers. */
export function spanOf({ config, date, findings, metrics }: Edition, figure: Figure): Span | undefined {
  const host = metrics.find(({ key, subject }) => key === figure.key && subject === figure.subject);
  return (host ? describeInputs(config, host, date, findings.currency) : [])
    .filter(({ key }) => figure.name === figure.key || key === figure.name)
    .flatMap(({ period }) => period ?? [])
    .find(({ from, to }) => from !== to || figure.name !== figure.key);
}

export function explainParts(edition: Edition, figure: Figure): string[] {
  const { scorecard } = edition.config;
  const lines = partsOf(edition, figure).map((part) => {
    const span = spanOf(edition, part);
    return `${escapeMarkdown(part.label)}${span ? `, ${spanInWords(span)}` : ''}: ${rated(scorecard, part)}`;
  });
  return lines.length > 1 ? ['It is computed from:', bullets(lines)] : [];
}

/** The subjects that a count took in, the worst first. */
export function countedIn(edition: Edition, { key }: Figure): Figure[] {
  const { scorecard } = edition.config;
  const { count } = scorecard.kpis[key] ?? {};
  if (!count) return [];
  const test = compile(count.where);
  return ranked(scorecard, figuresOf(edition, count.kpi), 'worst').filter(
    ({ value }) => test(() => new Decimal(value as number)) === true,
  );
}

function nameOf({ record }: SourceRow): string {
  const fields = record as unknown as Record<string, unknown>;
  const text = (...names: string[]): string =>
    names.flatMap((name) => (typeof fields[name] === 'string' && fields[name]) || []).join(' ');
  const what =
    'summary' in record
      ? [text('key'), text('summary'), text('assignee')]
      : [text('type', 'number'), text('account'), text('person'), text('project') || text('client')];
  const due = text('due');
  const when = due ? `due ${formatDate(due)}` : text('date') ? formatDate(text('date')) : text('month');
  return [...what, when]
    .filter(Boolean)
    .map((part) => escapeMarkdown(part.length > LONGEST_NAME ? `${cutTo(part, LONGEST_NAME)}…` : part))
    .join(', ');
}

export interface Rows {
  rows: SourceRow[];
  total: number;
  /** The first few, as paragraphs of Markdown. */
  listed: string[];
}

/** The rows of the first measure beneath a figure. */
export async function rowsBehind(library: Library, figure: Figure): Promise<Rows> {
  const { config } = library.latest;
  const [first] = partsOf(library.latest, figure);
  if (first) return rowsBehind(library, first);
  if (isKpi(config, figure.name)) return { rows: [], total: 0, listed: [] };

  const { rows, total } = await library.rows(figure.name, figure.subject);
  const lines = rows.slice(0, MOST_ROWS_LISTED).map((row) => {
    const value = linkFigure(formatFigure(row.value, figure.unit, { cents: true }), figure);
    return config.measures[figure.name]?.aggregate === 'count' ? nameOf(row) : `${nameOf(row)}: ${value}`;
  });
  const whole = linkFigure(counted(total, 'row'), figure);
  const lead = `${escapeMarkdown(figure.label)}, from ${whole}${total > lines.length ? ', among them' : ''}`;
  return { rows, total, listed: total > 0 ? [`${lead}:`, bullets(lines)] : [`${lead}.`] };
}
