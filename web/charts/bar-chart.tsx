import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import type { Band } from '../../domain/employee/config.js';
import { formatBand } from '../../domain/report/figures.js';
import { kpiOf, targetOf } from '../../domain/scorecard/rating.js';
import type { KpiValue } from '../data/api.js';
import { Figure } from '../figure/figure.js';
import { Rating } from '../figure/rating.js';
import { useReading } from '../figure/reading.js';
import { valued } from './points.js';

const MOST_BARS = 20;

/** A bar for each KPI, or for each subject of a single KPI; nothing when none has a value. */
export function BarChart({ title, keys, metrics }: { title: string; keys: string[]; metrics: KpiValue[] }): ReactNode {
  const { scorecard } = useReading();
  const single = keys.length === 1 ? scorecard.kpis[keys[0] ?? ''] : undefined;
  const own = valued(keys.flatMap((key) => metrics.filter((metric) => metric.key === key)));
  const all = single?.per
    ? own.filter(({ subject }) => subject !== null).sort((a, b) => b.value - a.value)
    : own.filter(({ subject }) => subject === null);
  const bars = all.slice(0, MOST_BARS);
  if (!bars[0]) return null;

  const target = single && targetOf(scorecard, single);
  const targetFor = (metric: KpiValue): Band | undefined =>
    single && targetOf(scorecard, kpiOf(scorecard, metric) ?? single);
  const extent = [
    0,
    ...bars.flatMap((metric) => Object.values(targetFor(metric) ?? {})),
    ...bars.map(({ value }) => value),
  ];
  const [least, most] = [Math.min(...extent), Math.max(...extent)];
  const x = scaleLinear([least, most > least ? most : 1], [0, 100]);
  const span = (from: number, to: number): { x: string; width: string } => ({
    x: `${Math.min(x(from), x(to))}%`,
    width: `${Math.abs(x(to) - x(from))}%`,
  });
  const shaded = (band: Band | undefined): ReactNode =>
    band && (
      <rect
        className="target"
        {...span(band.min ?? band.above ?? least, band.max ?? band.below ?? most)}
        height="100%"
      />
    );
  const toneOf = ({ status }: KpiValue): string =>
    scorecard.scale.find(({ rating }) => rating === status)?.tone ?? 'series-0';

  return (
    <figure className="card chart wide">
      <figcaption>
        <h3>{title}</h3>
        <small>
          {target && `The shaded band is the target: ${formatBand(target, bars[0].unit)}. `}
          {single?.directed?.subjects[0] && 'A directive sets another for some. '}
          {all.length > bars.length && `The largest ${bars.length} of ${all.length}.`}
        </small>
      </figcaption>
      <ul className="bars">
        {bars.map((metric) => (
          <li key={`${metric.key}/${metric.subject}`}>
            <span>{metric.subject ?? scorecard.kpis[metric.key]?.label}</span>
            <svg className="plot" aria-hidden="true">
              {shaded(targetFor(metric))}
              <rect className={toneOf(metric)} {...span(0, metric.value)} y="34%" height="32%" rx="2" />
            </svg>
            <span className="number">
              <Figure metric={metric} />
            </span>
            <span>
              <Rating rating={metric.status} />
            </span>
          </li>
        ))}
      </ul>
    </figure>
  );
}
