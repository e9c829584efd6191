import type { ReactElement } from 'react';
import { formatCost, type Spent } from '../../format/spend.js';
import { Section } from '../../ui/section.js';
import { Table } from '../../ui/table.js';

const FIGURES = ['Calls', 'Tokens', 'Cost'].map((title) => ({ title, number: true }));

export function SpendTable({
  by,
  rows,
}: {
  by: string;
  rows: (Spent & { name: string; calls: number })[];
}): ReactElement {
  const title = `By ${by.toLowerCase()}`;
  return (
    <Section title={title}>
      <Table label={title} className="spend" columns={[by, ...FIGURES]}>
        {rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">{row.name}</th>
            <td className="number">{row.calls.toLocaleString('en-US')}</td>
            <td className="number">{row.tokens.toLocaleString('en-US')}</td>
            <td className="number">{formatCost(row)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
