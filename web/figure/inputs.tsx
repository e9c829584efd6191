import type { ReactNode } from 'react';
import { formatFigure } from '../../domain/report/figures.js';
import { formatDay } from '../format/dates.js';
import { Table } from '../ui/table.js';
import type { Input } from './explained.js';
import { FigureLink } from './figure-link.js';

interface Props {
  inputs: Input[];
  /** The measure whose rows are on the screen. */
  shown: Input | undefined;
  onChoose(key: string): void;
}

function periodOf({ period }: Input): string | null {
  return period && [...new Set([period.from, period.to])].map((date) => formatDay(date)).join(' to ');
}

/** A KPI among the inputs opens its own figure, and a measure its rows. */
export function Inputs({ inputs, shown, onChoose }: Props): ReactNode {
  if (inputs.length === 0) return null;
  return (
    <Table label="Inputs" columns={['Input', { title: 'Value', number: true }]}>
      {inputs.map((input) => {
        const { key, type, label, subject, value, unit } = input;
        const text = value === null ? 'no value' : formatFigure(value, unit, { cents: true });
        return (
          <tr key={`${key}/${subject}`}>
            <th scope="row">
              {type === 'kpi' && subject ? `${label}: ${subject}` : label}
              <small>{periodOf(input)}</small>
            </th>
            <td className="number">
              {type === 'kpi' && <FigureLink to={input}>{text}</FigureLink>}
              {type === 'measure' && (
                <button type="button" className="figure" aria-pressed={input === shown} onClick={() => onChoose(key)}>
                  {text}
                </button>
              )}
              {type === 'length' && text}
            </td>
          </tr>
        );
      })}
    </Table>
  );
}
