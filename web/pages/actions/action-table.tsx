import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { formatDay } from '../../format/dates.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';
import { ACTION_STATUSES, type Action, deliveryOutcome, titleOf } from './action-words.js';

export function ActionTable({ actions }: { actions: Action[] }): ReactElement {
  return (
    <Table label="Actions" className="stacked" columns={['Action', 'Outcome', 'Delivery', 'Day']}>
      {actions.map((action) => {
        const { id, label, employee, status, decidedBy, editDistance, date } = action;
        const delivery = deliveryOutcome(action);
        return (
          <tr key={id}>
            <th scope="row">
              <Link className="plain" href={`/actions/${id}`}>
                {titleOf(action)}
              </Link>
              <small>{`${label} · ${employee.name}`}</small>
            </th>
            <td>
              <Status tone={ACTION_STATUSES[status].tone}>{ACTION_STATUSES[status].word}</Status>
              {decidedBy && status !== 'void' && (
                <small className="wide-only">{`${editDistance ? 'With an edit, by' : 'By'} ${decidedBy.name}`}</small>
              )}
            </td>
            <td className="soft">
              {delivery && <Status tone={delivery.tone}>{delivery.word}</Status>}
              {!delivery && (action.deliveries.length > 0 ? 'Portal only' : 'Not sent')}
            </td>
            <td className="soft nowrap">{formatDay(date)}</td>
          </tr>
        );
      })}
    </Table>
  );
}
