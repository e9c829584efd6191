import { formatFigure } from '../report/figures.js';
import { escapeBetweenLinks, escapeMarkdown, linkFigure } from '../report/markdown.js';
import { plainValue, printMarked, printPrevious, printTarget } from '../report/references.js';
import type { Metric } from '../results.js';
import { printBareTarget, type Sheet } from './sheet.js';

const REFERENCE = /\{\{?\s*([\w.]+)\s*\}\}?/;
const PROPERTY = /^(.+?)(?:\.(previous|target|status|change))?$/;
/** Mail and chat programs make a link of a bare address, so escaping would not be enough. */
const ADDRESS =
  /\b[a-z][a-z+]*:\/\/|\bwww\.|\w@\w|\w\.[a-z]{2,}\/|\w\.(?!(?:pdf|csv|xlsx|docx|txt|png|jpe?g)\b)[a-z]{2,}\b/i;

/** A client may be called Booking.com. */
function hasAddress({ facts }: Sheet, text: string): boolean {
  const names = new Set([...facts.values()].flatMap(({ subject }) => subject ?? []));
  const own = [...names].filter((name) => ADDRESS.test(name));
  return ADDRESS.test(
    own.reduce(
      (rest, name) =>
        rest.replaceAll(name, (_, at: number) => (/^[./]\w/.test(rest.slice(at + name.length)) ? name : 'own')),
      text,
    ),
  );
}

export interface Printed {
  /** One line, in which each figure links to its fact. */
  markdown: string;
  cited: Metric[];
  problems: string[];
}

function printChange(metric: Metric): string | null {
  const { value, previous, unit } = metric;
  if (value === null || previous === null) return null;
  const size = formatFigure(Math.abs(value - previous), unit, { apartFrom: [0] });
  return linkFigure(unit === 'percent' ? size.replace('%', ' points') : size, metric);
}

function printProperty({ scorecard }: Sheet, metric: Metric, property: string | undefined): string | null {
  if (property === 'previous') return metric.previous === null ? null : printPrevious(scorecard, metric);
  if (property === 'target') return printBareTarget(scorecard, metric);
  if (property === 'status') return metric.status && escapeMarkdown(metric.status);
  return property === 'change' ? printChange(metric) : printMarked(scorecard, metric);
}

/**
 * Small models copy a value instead of its reference. A copy that can only be one fact's is turned into the reference,
 * so that it opens to its rows. The gate checks it either way.
 */
function referToCopies({ scorecard, facts }: Sheet, text: string): string {
  const owners = new Map<string, string[]>();
  for (const [reference, metric] of facts) {
    const figure = plainValue(scorecard, metric);
    owners.set(figure, [...(owners.get(figure) ?? []), reference]);
  }
  const others = [...facts.values()]
    .map((metric) => `${printTarget(scorecard, metric)} ${printPrevious(scorecard, metric)}`)
    .join(' ');
  const figures =
    /\{[^{}]*\}|(?<![\w.,-])-?\p{Sc}?\d+(?:[.,]\d+)+(?:%| months| days| hours)?(?!\w)(?: \((?:provisional|partial)\))?/gu;
  return text.replace(figures, (copy) => {
    const figure = copy.replace(/ \(.*/, '');
    const [only, second] = owners.get(figure) ?? [];
    return only && !second && !others.includes(figure) ? `{${only}}` : copy;
  });
}

/** Prints the facts that a model's text refers to. All else in it stays text. */
export function printProse(sheet: Sheet, text: string): Printed {
  const cited = new Set<Metric>();
  const problems: string[] = [];
  const pieces = referToCopies(sheet, text.replace(/\s+/g, ' ').trim()).split(REFERENCE);
  const printed = pieces.map((piece, index) => {
    if (index % 2 === 0) {
      if (hasAddress(sheet, piece)) problems.push('Write no link or address.');
      if (/[{}]/.test(piece)) problems.push('A brace holds one reference and nothing else.');
      return escapeBetweenLinks(piece, index < pieces.length - 1);
    }
    const [, reference = '', property] = PROPERTY.exec(piece) ?? [];
    const metric = sheet.facts.get(reference);
    const figure = metric && printProperty(sheet, metric, property);
    if (metric && figure) cited.add(metric);
    else problems.push(`There is no fact {${piece}}.`);
    return figure ?? '';
  });
  return { markdown: printed.join(''), cited: [...cited], problems: [...new Set(problems)] };
}
