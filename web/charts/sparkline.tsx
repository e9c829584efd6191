import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { formatFigure } from '../../domain/report/figures.js';
import { formatDay } from '../format/dates.js';
import { type Point, valued } from './points.js';

const SIZE = { width: 96, height: 24 };

export function Sparkline({ points, unit }: { points: Point[] | undefined; unit: string }): ReactNode {
  const known = valued(points ?? []);
  const [first, last] = [known[0], known.at(-1)];
  if (!first || !last || first === last) return null;

  const values = known.map(({ value }) => value);
  const x = scaleLinear([Date.parse(first.date), Date.parse(last.date)], [2, SIZE.width - 3]);
  const y = scaleLinear([Math.min(...values), Math.max(...values)], [SIZE.height - 3, 3]);
  const ends = [first, last].map(({ date, value }) => `${formatFigure(value, unit)} on ${formatDay(date, 'short')}`);
  return (
    <svg className="sparkline" {...SIZE} role="img">
      <title>{`From ${ends.join(' to ')}`}</title>
      <polyline points={known.map(({ date, value }) => `${x(Date.parse(date))},${y(value)}`).join(' ')} />
      <circle cx={x(Date.parse(last.date))} cy={y(last.value)} r="2.5" />
    </svg>
  );
}
