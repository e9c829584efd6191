import { scaleBand, scaleLinear } from 'd3-scale';
import { html } from 'hono/html';
import type { Analysis } from '../../domain/analysis.js';
import { formatMonth } from '../../domain/calendar.js';
import { compact } from '../../domain/report/compact.js';
import { formatFigure } from '../../domain/report/figures.js';
import type { Html } from './html-markup.js';

/** Heights are pixels and widths are percent, so that the chart stretches while its text keeps its size. */
const PLOT = { top: 10, bottom: 160, height: 184, left: 14 };

/** A column for each measure and month; null when none has a value. */
export function monthlyChart(title: string, measures: string[], { config, findings }: Analysis): Html | null {
  const series = measures.flatMap((key) => {
    const measure = config.measures[key];
    const points = findings.series.find((found) => found.measure === key)?.points ?? [];
    if (!measure || points.every(({ value }) => value === null)) return [];
    return { key, points, label: measure.label, unit: measure.unit === 'money' ? findings.currency : measure.unit };
  });
  const [first] = series;
  if (!first) return null;

  const points = series.flatMap((line) => line.points);
  const months = [...new Set(points.map(({ month }) => month))].sort();
  const values = points.map(({ value }) => value ?? 0);
  const x = scaleBand(months, [PLOT.left, 100]).padding(0.28);
  const y = scaleLinear([Math.min(0, ...values), Math.max(1, ...values)], [PLOT.bottom, PLOT.top]).nice(4);
  const width = x.bandwidth() / series.length;
  const unsettled = months.find((month) => month === findings.provisionalMonth);

  const grid = y.ticks(4).map((tick) => {
    const at = y(tick).toFixed(1);
    return html`<line x1="${PLOT.left}%" x2="100%" y1="${at}" y2="${at}"/><text y="${at}" dy="4">${compact(tick, first.unit)}</text>`;
  });
  const columns = series.flatMap(({ label, unit, points: own }, index) =>
    own.map(({ month, value }) => {
      if (value === null) return null;
      const left = ((x(month) ?? 0) + index * width).toFixed(2);
      const [top, height] = [Math.min(y(value), y(0)), Math.abs(y(value) - y(0))].map((pixels) => pixels.toFixed(1));
      const look = `series-${index}${month === unsettled ? ' unsettled' : ''}`;
      const hint = `${label}, ${formatMonth(month)}: ${formatFigure(value, unit)}`;
      return html`<rect class="${look}" x="${left}%" y="${top}" width="${(width * 0.9).toFixed(2)}%" height="${height}" rx="2"><title>${hint}</title></rect>`;
    }),
  );
  const names = months.map((month) => {
    const middle = ((x(month) ?? 0) + x.bandwidth() / 2).toFixed(2);
    return html`<text x="${middle}%" y="${PLOT.height - 6}" text-anchor="middle">${formatMonth(month).slice(0, 3)}</text>`;
  });
  const legend = series.map(({ label }, index) => html`<span class="key series-${index}">${label}</span>`);
  const period = [...new Set([months[0], months.at(-1)])].map((month = '') => formatMonth(month)).join(' to ');
  const caution = unsettled && ` · ${formatMonth(unsettled)} is provisional`;

  return html`<figure><figcaption><h3>${title}</h3><p>${period}${caution}</p></figcaption>
<svg class="columns" width="100%" height="${PLOT.height}" role="img" aria-label="${title}, ${period}">${grid}${columns}${names}</svg>
<p class="legend">${legend}</p></figure>`;
}
