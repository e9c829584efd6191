import type { ScaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { compact } from '../../domain/report/compact.js';

/** Heights are pixels and widths are percent, so that a chart stretches while its text keeps its size. */
export const PLOT = { top: 10, bottom: 160, height: 184 };

interface Props {
  y: ScaleLinear<number, number>;
  unit: string;
  /** Where the plot starts, in percent. */
  left: number;
}

export function Axis({ y, unit, left }: Props): ReactNode {
  const ticks = y.ticks(4).filter((tick) => unit !== 'count' || Number.isInteger(tick));
  return ticks.map((tick) => (
    <g key={tick}>
      <line x1={`${left}%`} x2="100%" y1={y(tick)} y2={y(tick)} />
      <text y={y(tick)} dy="4">
        {compact(tick, unit)}
      </text>
    </g>
  ));
}
