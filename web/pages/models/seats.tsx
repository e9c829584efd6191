import type { ReactElement } from 'react';
import { useList } from '../../data/queries.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';
import type { Model } from './model-card.js';
import { ChangeModels } from './seat-models.js';

export function Seats({ models }: { models: Model[] }): ReactElement {
  const serving = (tier: string, names: string[]): ReactElement => (
    <td>
      <span className="narrow-only soft">{tier}: </span>
      {names.join(', then ') || <Status tone="warning">None on the allowlist</Status>}
    </td>
  );
  return (
    <Loaded query={useList('GET /api/v1/model-assignments', {})}>
      {(seats) =>
        seats.length === 0 ? (
          <Empty title="Nobody has been hired yet">Once an employee has a seat, its models are chosen here.</Empty>
        ) : (
          <Table
            label="Seats"
            className="stacked"
            columns={['Employee', 'Reasoning', 'Fast', { title: 'Change', unseen: true }]}
          >
            {seats.map((seat) => (
              <tr key={seat.employee.id}>
                <th scope="row">{seat.employee.name}</th>
                {serving('Reasoning', seat.reasoning)}
                {serving('Fast', seat.fast)}
                <td className="number">
                  <ChangeModels seat={seat} models={models} />
                </td>
              </tr>
            ))}
          </Table>
        )
      }
    </Loaded>
  );
}
