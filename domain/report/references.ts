import type { Scorecard } from '../employee/config.js';
import type { Metric } from '../results.js';
import { factOf } from '../scorecard/facts.js';
import { isHeld, kpiOf, targetOf } from '../scorecard/rating.js';
import { type FigureStyle, formatBand, formatFigure } from './figures.js';
import { escapeBetweenLinks, escapeMarkdown, type FactAddress, linkFigure, linkName } from './markdown.js';

export const REFERENCE = /\{([\w.]+)\}/g;
export const REFERENCE_PARTS = ['previous', 'target', 'status'];

/** A metric's value as people read it, with as many digits as keep it on the right side of each threshold. */
export function plainValue(scorecard: Scorecard, metric: Metric, style: FigureStyle = {}): string {
  if (metric.value === null) return metric.detail.instead ?? 'no value';
  const apartFrom = [...(factOf(scorecard, metric).limits ?? []), ...(style.apartFrom ?? [])];
  return formatFigure(metric.value, metric.unit, { ...style, apartFrom });
}

export function printValue(scorecard: Scorecard, metric: Metric, style?: FigureStyle): string {
  const figure = plainValue(scorecard, metric, style);
  if (metric.value !== null) return linkFigure(figure, metric);
  return metric.detail.instead ? linkFigure(escapeMarkdown(figure), metric) : figure;
}

/** Today's value, with a mark where it is not the last word. */
export function printMarked(scorecard: Scorecard, metric: Metric, style?: FigureStyle): string {
  const { provisional, partial } = metric.detail;
  return printValue(scorecard, metric, style) + (provisional ? ' (provisional)' : partial ? ' (partial)' : '');
}

/** Without it, a healthy figure beside a bad rating reads as a mistake. */
export function explainHeld(scorecard: Scorecard, metric: Metric): string {
  return isHeld(scorecard, metric) ? ' The earlier rating stands until the books close.' : '';
}

export function printPrevious(scorecard: Scorecard, metric: Metric, style?: FigureStyle): string {
  const { previous: value, previousRun: run } = metric;
  return printValue(scorecard, { ...metric, ...(run && { run }), value, detail: { inputs: [] } }, style);
}

export function printTarget(scorecard: Scorecard, metric: FactAddress & Pick<Metric, 'unit'>): string | null {
  const kpi = kpiOf(scorecard, metric);
  const target = kpi && targetOf(scorecard, kpi);
  return target ? formatBand(target, metric.unit) : null;
}

/** Prints the facts that a text refers to, as `{key}`, `{key.previous}`, `{key.target}`, `{key.status}` or `{subject}`. */
export function printReferences(
  scorecard: Scorecard,
  text: string,
  about: FactAddress,
  find: (key: string) => Metric | undefined,
): string {
  // Names are escaped apart from the text around them, so that neither can be taken for a reference.
  const parts = text.replace(/\s+/g, ' ').split(REFERENCE);
  const printed = parts.map((part, index) => {
    if (index % 2 === 0) return escapeBetweenLinks(part, index < parts.length - 1);
    if (part === 'subject') return linkName(about);
    const [key = '', property] = part.split('.');
    const metric = find(key);
    if (!metric) return 'no value';
    if (property === 'previous') return printPrevious(scorecard, metric);
    if (property === 'target') return printTarget(scorecard, metric) ?? 'not set';
    return property === 'status' ? escapeMarkdown(metric.status ?? 'unrated') : printMarked(scorecard, metric);
  });
  return printed.join('');
}

export function labelOf(scorecard: Scorecard, { key }: Pick<Metric, 'key'>): string {
  return escapeMarkdown(scorecard.kpis[key]?.label ?? key);
}
