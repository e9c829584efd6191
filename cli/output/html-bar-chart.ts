import { scaleLinear } from 'd3-scale';
import { html } from 'hono/html';
import type { Analysis } from '../../domain/analysis.js';
import type { Band, Kpi, Scorecard } from '../../domain/employee/config.js';
import { formatBand, formatFigure } from '../../domain/report/figures.js';
import { printable } from '../../domain/report/tokens.js';
import type { Metric } from '../../domain/results.js';
import { kpiOf, rankOf, targetOf } from '../../domain/scorecard/rating.js';
import { type Html, status } from './html-markup.js';

const MAX_BARS = 20;

type Valued = Metric & { value: number };

/** A bar for each KPI, or for each subject of a single KPI; null when none has a value. */
export function barChart(title: string, keys: string[], { config, metrics }: Analysis): Html | null {
  const { kpis, scale } = config.scorecard;
  const valued = keys.flatMap((key) =>
    metrics.filter((metric): metric is Valued => metric.key === key && metric.value !== null),
  );
  const single = keys.length === 1 ? kpis[keys[0] ?? ''] : undefined;
  const target = single && targetOf(config.scorecard, single);
  const all = single?.per
    ? valued.filter(({ subject }) => subject !== null).sort(worstFirst(config.scorecard, target))
    : valued.filter(({ subject }) => subject === null);
  const bars = all.slice(0, MAX_BARS);
  const [first] = bars;
  if (!first) return null;

  const own = (metric: Metric): Kpi | undefined => single && kpiOf(config.scorecard, metric);
  const limitsOf = (metric: Metric): number[] =>
    Object.values(own(metric)?.thresholds ?? {}).flatMap((band) => Object.values(band));
  const extent = [0, ...bars.flatMap(limitsOf), ...bars.map(({ value }) => value)];
  const [least, most] = [Math.min(...extent), Math.max(...extent)];
  const x = scaleLinear([least, most > least ? most : 1], [0, 100]);
  const span = (from: number, to: number): Html =>
    html`x="${Math.min(x(from), x(to)).toFixed(2)}%" width="${Math.abs(x(to) - x(from)).toFixed(2)}%"`;
  const shaded = (kpi: Kpi | undefined): Html | undefined => {
    const band = kpi && targetOf(config.scorecard, kpi);
    return (
      band &&
      html`<rect class="target" ${span(band.min ?? band.above ?? least, band.max ?? band.below ?? most)} height="100%"/>`
    );
  };

  const rows = bars.map((metric) => {
    const { key, subject, value, unit, status: rating } = metric;
    const grade = scale.find((step) => step.rating === rating);
    return html`<li><span class="name">${printable(subject ?? kpis[key]?.label ?? key)}</span>
<svg aria-hidden="true">${shaded(own(metric))}<rect class="${grade?.tone ?? 'series-0'}" ${span(0, value)} y="32%" height="36%" rx="2"/></svg>
<span class="figure">${formatFigure(value, unit, { apartFrom: limitsOf(metric) })}</span><span>${grade && status(grade.tone, grade.rating)}</span></li>`;
  });
  const notes = [
    target && `The shaded band is the target: ${formatBand(target, first.unit)}.`,
    single?.directed?.subjects[0] && 'A directive sets another for some.',
    all.length > bars.length && `The first ${bars.length} of ${all.length}, worst first.`,
  ];
  return html`<figure class="wide"><figcaption><h3>${title}</h3><p>${notes.filter(Boolean).join(' ')}</p></figcaption>
<ul class="bars">${rows}</ul></figure>`;
}

/** By rating, then by distance from the target, then by size. */
function worstFirst(scorecard: Scorecard, target: Band = {}): (a: Valued, b: Valued) => number {
  const rank = (metric: Valued): number => rankOf(scorecard, metric.status);
  const miss = ({ value }: Valued): number =>
    Math.max(0, (target.min ?? target.above ?? value) - value, value - (target.max ?? target.below ?? value));
  return (a, b) => rank(b) - rank(a) || miss(b) - miss(a) || b.value - a.value;
}
