import { scaleBand, scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { formatFigure } from '../../domain/report/figures.js';
import type { Results } from '../data/api.js';
import { formatMonth } from '../format/dates.js';
import { Axis, PLOT } from './axis.js';
import { valued } from './points.js';

const LEFT = 14;

interface Props {
  title: string;
  keys: string[];
  results: Results;
}

/** A column for each measure and month; nothing when none has a value. */
export function MonthlyChart({ title, keys, results }: Props): ReactNode {
  const series = keys.flatMap((key) => {
    const found = results.series.find(({ measure }) => measure === key);
    const points = valued(found?.points ?? []);
    return found && points.length > 0 ? { ...found, key, points } : [];
  });
  if (!series[0]) return null;

  const all = series.flatMap(({ points }) => points);
  const months = [...new Set(all.map(({ month }) => month))].sort();
  const values = all.map(({ value }) => value);
  const x = scaleBand(months, [LEFT, 100]).padding(0.28);
  const y = scaleLinear([Math.min(0, ...values), Math.max(1, ...values)], [PLOT.bottom, PLOT.top]).nice(4);
  const width = x.bandwidth() / series.length;
  const unsettled = months.find((month) => month === results.provisionalMonth);
  const period = [...new Set([months[0], months.at(-1)])].map((month = '') => formatMonth(month)).join(' to ');

  return (
    <figure className="card chart">
      <figcaption>
        <h3>{title}</h3>
        <small>{unsettled ? `${period} · ${formatMonth(unsettled)} is provisional` : period}</small>
      </figcaption>
      <svg className="plot" height={PLOT.height} role="img" aria-label={`${title}, ${period}`}>
        <Axis y={y} unit={series[0].unit} left={LEFT} />
        {series.flatMap(({ key, label, unit, points }, index) =>
          points.map(({ month, value }) => (
            <rect
              key={`${key} ${month}`}
              className={`series-${index} ${month === unsettled ? 'unsettled' : ''}`}
              x={`${(x(month) ?? 0) + index * width}%`}
              width={`${width * 0.9}%`}
              y={Math.min(y(value), y(0))}
              height={Math.abs(y(value) - y(0))}
              rx="2"
            >
              <title>{`${label}, ${formatMonth(month)}: ${formatFigure(value, unit)}`}</title>
            </rect>
          )),
        )}
        {months.map((month) => (
          <text key={month} x={`${(x(month) ?? 0) + x.bandwidth() / 2}%`} y={PLOT.height - 6} textAnchor="middle">
            {formatMonth(month, true)}
          </text>
        ))}
      </svg>
      <p className="legend">
        {series.map(({ key, label }, index) => (
          <span key={key} className={`status series-${index}`}>
            {label}
          </span>
        ))}
      </p>
    </figure>
  );
}
