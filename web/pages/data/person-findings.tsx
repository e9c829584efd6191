import type { ReactElement } from 'react';
import { listed } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { Notice } from '../../ui/notice.js';
import { Table } from '../../ui/table.js';

/** With `standIn` once they have been erased. */
export type Found = ReplyOf<'POST /api/v1/data/person/search'> & { standIn?: string };

export function PersonFindings({ names, others, account, goes, stays, uploads, standIn }: Found): ReactElement {
  const fate = standIn ? 'Erased' : 'Would be erased';
  const rows = [...goes.map((each) => ({ ...each, fate })), ...stays.map((each) => ({ ...each, fate: 'Stays' }))];
  return (
    <>
      {standIn && <p>They now appear as {standIn}.</p>}
      {!standIn && names.length > 0 && <p className="soft">Looked for {listed(names, 20)}.</p>}
      {others.length > 0 && <p>Taken for somebody else, unless you give that name too: {others.join('; ')}</p>}
      {rows.length === 0 ? (
        <p>No text names them. Try another spelling.</p>
      ) : (
        <Table label="Where they are named" columns={['Where', { title: 'Rows', number: true }, 'The name']}>
          {rows.map((row) => (
            <tr key={row.place + row.fate}>
              <th scope="row">{row.place}</th>
              <td className="number">{row.count.toLocaleString('en-US')}</td>
              <td>{row.fate}</td>
            </tr>
          ))}
        </Table>
      )}
      {account === 'sole' && <p>Any account of theirs, and their details in the audit log: {fate.toLowerCase()}.</p>}
      {account === 'shared' && (
        <p>
          This email is known beyond this organization, so any account and their sealed details in the audit log stay.
          Whoever runs Cadre can erase those.
        </p>
      )}
      {rows.length > 0 && (
        <Notice tone="warning" title="A source that still has the name brings it back">
          Remove it there before the next run.
          {uploads.length > 0 && ` These uploaded exports have it: ${listed(uploads, 20)}.`}
        </Notice>
      )}
    </>
  );
}
