import type { ReactElement } from 'react';
import { printTarget } from '../../../domain/report/references.js';
import { Sparkline } from '../../charts/sparkline.js';
import type { KpiValue, Trends } from '../../data/api.js';
import { Figure } from '../../figure/figure.js';
import { PreviousFigure } from '../../figure/previous-figure.js';
import { Rating } from '../../figure/rating.js';
import { useReading } from '../../figure/reading.js';
import { Table } from '../../ui/table.js';

interface Props {
  label: string;
  metrics: KpiValue[];
  trends: Trends;
}

export function KpiTable({ label, metrics, trends }: Props): ReactElement {
  const { scorecard } = useReading();
  const compared = Object.values(trends).some((points) => points.length > 1);
  const history = compared ? [{ title: 'Previous', number: true }, 'Trend'] : [];
  return (
    <Table
      label={label}
      className="stacked kpis"
      columns={['KPI', { title: 'Value', number: true }, 'Rating', 'Target', ...history]}
    >
      {metrics.map((metric) => (
        <tr key={metric.key}>
          <th scope="row">{scorecard.kpis[metric.key]?.label}</th>
          <td className="number">
            <strong>
              <Figure metric={metric} />
            </strong>
          </td>
          <td>
            <Rating rating={metric.status} />
          </td>
          <td className="soft" data-label="Target">
            {printTarget(scorecard, metric)}
          </td>
          {compared && (
            <>
              <td className="number soft wide-only">
                <PreviousFigure metric={metric} history={trends[metric.key]} />
              </td>
              <td>
                <Sparkline points={trends[metric.key]} unit={metric.unit} />
              </td>
            </>
          )}
        </tr>
      ))}
    </Table>
  );
}
