import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useList } from '../../data/queries.js';
import { formatDay, formatInstant } from '../../format/dates.js';
import { NoEmployee } from '../../shell/no-employee.js';
import { useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { ShowMore } from '../../ui/show-more.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';
import { RunButton } from './run-button.js';
import { RunStatus } from './run-status.js';
import { isLive, pollWhileLive, runPath, TRIGGERS } from './run-words.js';

const COLUMNS = ['Day', 'Outcome', 'Employee', { title: 'Flags', number: true }, 'Why it ran', 'Started'];

export function RunsPage(): ReactElement {
  const { employees, timeZone } = useSession();
  const runs = useList('GET /api/v1/runs', {}, (items) => pollWhileLive(items.find(isLive)));
  if (employees.length === 0) return <NoEmployee title="Runs" />;

  return (
    <Page
      title="Runs"
      lead="Each run is one employee's analysis of one day. Work on tasks is under Activity."
      actions={<RunButton employees={employees} />}
    >
      <Loaded query={runs}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No runs yet">
              The first one starts on the employee's schedule, or when somebody runs it now.
            </Empty>
          ) : (
            <Table label="Runs" className="stacked" columns={COLUMNS}>
              {items.map(({ id, date, status, problems, employee, flags, trigger, requestedAt, needsReview }) => (
                <tr key={id}>
                  <th scope="row">
                    <Link className="plain nowrap" href={runPath({ id })}>
                      {formatDay(date)}
                    </Link>
                  </th>
                  <td>
                    <RunStatus status={status} />
                    {needsReview && (
                      <small className="excerpt">
                        <Status tone="warning">To review</Status> It used retired memory
                      </small>
                    )}
                    {problems[0] && <small className="excerpt">{problems[0]}</small>}
                  </td>
                  <td>{employee.name}</td>
                  <td className="number" data-label="Flags">
                    {status === 'completed' || status === 'unchanged' ? flags : null}
                  </td>
                  <td className="soft">{TRIGGERS[trigger]}</td>
                  <td className="soft wide-only">{formatInstant(requestedAt, timeZone)}</td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
      <ShowMore list={runs} />
    </Page>
  );
}
