import type { ReactNode } from 'react';
import { HistoryChart } from '../charts/history-chart.js';
import { valued } from '../charts/points.js';
import { formatDay } from '../format/dates.js';
import { Section } from '../ui/section.js';
import { Table } from '../ui/table.js';
import { Bands } from './bands.js';
import type { Explained } from './explained.js';
import { FigureLink } from './figure-link.js';
import { Rating } from './rating.js';
import { useReading } from './reading.js';
import { valueText } from './value-text.js';

export function FigureHistory({ figure: { history, metric, kpi, scale } }: { figure: Explained }): ReactNode {
  const { scorecard } = useReading();
  const known = valued(history);
  if (known.length === 0) return null;
  return (
    <Section level={3} title="History" lead={known.length === 1 && 'This is its first value. Each run adds one.'}>
      {(known.length > 1 || kpi.thresholds) && (
        <HistoryChart points={history} unit={metric.unit} scale={scale} thresholds={kpi.thresholds} />
      )}
      <Bands scale={scale} thresholds={kpi.thresholds} unit={metric.unit} />
      {known.length > 1 && (
        <details>
          <summary>Every value</summary>
          <Table label="History" columns={['Date', { title: 'Value', number: true }, 'Rating']}>
            {known.toReversed().map((point) => (
              <tr key={point.date}>
                <th scope="row">{formatDay(point.date)}</th>
                <td className="number">
                  <FigureLink to={metric} run={point}>
                    {valueText(scorecard, { ...metric, value: point.value })}
                  </FigureLink>
                </td>
                <td>
                  <Rating rating={point.status} />
                </td>
              </tr>
            ))}
          </Table>
        </details>
      )}
    </Section>
  );
}
