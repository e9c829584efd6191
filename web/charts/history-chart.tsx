import { scaleLinear } from 'd3-scale';
import type { ReactElement } from 'react';
import type { Band, Kpi, Scorecard } from '../../domain/employee/config.js';
import { formatFigure } from '../../domain/report/figures.js';
import { formatDay } from '../format/dates.js';
import { Axis, PLOT } from './axis.js';
import { type Point, valued } from './points.js';

const LEFT = 11;
const MOST_DOTS = 40;

interface Props {
  points: Point[];
  unit: string;
  scale: Scorecard['scale'];
  thresholds: Kpi['thresholds'];
  /** The most that the value can be. */
  ceiling?: number | undefined;
  /** For a value that is no KPI's. */
  format?(value: number): string;
}

/** A KPI's values over time, on the bands of its ratings. */
export function HistoryChart({ points, unit, scale, thresholds, ceiling = Infinity, format }: Props): ReactElement {
  const known = valued(points);
  const times = known.map(({ date }) => Date.parse(date));
  const extent = [...known.map(({ value }) => value), ...Object.values(thresholds ?? {}).flatMap(Object.values)];
  const [least, most] = [Math.min(...extent), Math.max(...extent)];
  const margin = (most - least || Math.abs(most) || 1) * 0.15;
  const floor = least >= 0 ? Math.max(0, least - margin) : least - margin;
  const y = scaleLinear([floor, Math.min(most + margin, ceiling)], [PLOT.bottom, PLOT.top])
    .nice(4)
    .clamp(true);
  const x = scaleLinear([Math.min(...times), Math.max(...times)], [LEFT + 2, 98]);
  const across = ({ date }: Point): string => `${x(Date.parse(date))}%`;
  const [bottom = 0, top = 0] = y.domain();

  // The worst rating is the background, and each better band is painted over it.
  const bands = scale.toReversed().flatMap(({ rating, tone }, index) => {
    const band: Band | undefined = thresholds && (index === 0 ? {} : thresholds[rating]);
    return band
      ? { rating, tone, from: y(band.max ?? band.below ?? top), to: y(band.min ?? band.above ?? bottom) }
      : [];
  });
  const ends = known.filter((_, index) => index === 0 || index === known.length - 1);
  const describe = ({ date, value }: (typeof known)[number]): string =>
    `${formatDay(date)}: ${format?.(value) ?? formatFigure(value, unit)}`;

  return (
    <svg className="plot" height={PLOT.height} role="img" aria-label={ends.map(describe).join('; ')}>
      {bands.map(({ rating, tone, from, to }) => (
        <rect
          key={rating}
          className={`band ${tone}`}
          x={`${LEFT}%`}
          width={`${100 - LEFT}%`}
          y={from}
          height={Math.max(2, to - from)}
        />
      ))}
      <Axis y={y} unit={unit} left={LEFT} />
      {known.slice(1).map((point, index) => {
        const before = known[index] ?? point;
        return (
          <line
            key={point.date}
            className="trace"
            x1={across(before)}
            y1={y(before.value)}
            x2={across(point)}
            y2={y(point.value)}
          />
        );
      })}
      {(known.length > MOST_DOTS ? ends : known).map((point) => (
        <circle key={point.date} className="series-0" cx={across(point)} cy={y(point.value)} r="4">
          <title>{describe(point)}</title>
        </circle>
      ))}
      {ends.map((point, index) => (
        <text
          key={point.date}
          x={across(point)}
          y={PLOT.height - 6}
          textAnchor={ends.length === 1 ? 'middle' : index ? 'end' : 'start'}
        >
          {formatDay(point.date, 'short')}
        </text>
      ))}
    </svg>
  );
}
