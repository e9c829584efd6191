import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { ShowMore } from '../../ui/show-more.js';
import { Table } from '../../ui/table.js';
import { useFeatureLock } from '../plans/feature-lock.js';
import { type AuditFilter, AuditFilters } from './audit-filters.js';
import { describeChange, spelledOut } from './describe-change.js';
import { ACTIONS } from './wording.js';

export function AuditPage(): ReactElement {
  const { timeZone } = useSession();
  const [query, setQuery] = useState<AuditFilter>({});
  const entries = useList('GET /api/v1/audit', { query });
  const locked = useFeatureLock('audit_export');
  const download = locked ? (
    <small>{locked}</small>
  ) : (
    <a className="button" href={api.url('GET /api/v1/audit/export', { query })} download>
      <Download /> Export CSV
    </a>
  );
  return (
    <Page
      title="Audit"
      lead={`Every change, with who made it. Entries cannot be edited or deleted. Times are in ${timeZone}.`}
      actions={download}
    >
      <AuditFilters onChange={(change) => setQuery({ ...query, ...change })} />
      <Loaded query={entries}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No entry matches">Widen the dates, or clear a filter.</Empty>
          ) : (
            <Table label="Audit log" className="stacked audit" columns={['What', 'Change', 'Who', 'When']}>
              {items.map(({ sequence, at, actor, action, target, before, after }) => (
                <tr key={sequence}>
                  <th scope="row">
                    {ACTIONS[action] ?? spelledOut(action)}
                    <small>{target.name}</small>
                  </th>
                  <td className="soft">
                    {describeChange(before, after).map((line, index) => (
                      <div key={index}>{line}</div>
                    ))}
                  </td>
                  <td>{actor.name}</td>
                  <td className="soft nowrap">{formatInstant(at, timeZone)}</td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
      <ShowMore list={entries} />
    </Page>
  );
}
