import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { type ItemOf, POLL_MS, useList } from '../../data/queries.js';
import { formatDay, formatInstant } from '../../format/dates.js';
import { formatSpent } from '../../format/spend.js';
import { useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { Table } from '../../ui/table.js';
import { ACTION_STATUSES } from '../actions/action-words.js';
import { RunStatus } from '../runs/run-status.js';
import { runPath, TRIGGERS } from '../runs/run-words.js';
import { nameOfTask } from '../tasks/task-words.js';
import type { TabProps } from './profile.js';

type Stint = ItemOf<'GET /api/v1/employees/{id}/history'>;

const SHOWN_ACTIONS = 3;

const CAUSES: Record<Stint['cause'], string> = {
  ...TRIGGERS,
  assigned: 'Assigned to it',
  handoff: 'Handed off to it',
  mention: 'Mentioned',
  answered: 'Its question was answered',
  sent_back: 'Sent back to it',
};

function decisionOf({ status, edited, decidedBy }: Stint['actions'][number]): string {
  return `${edited ? 'Edited and approved' : ACTION_STATUSES[status].word}${decidedBy ? ` by ${decidedBy.name}` : ''}`;
}

function StintRow({ stint }: { stint: Stint }): ReactElement {
  const { task, date, cause, createdAt, status, problems, actions, spend } = stint;
  // What a person decided comes first, so that it is never among those left out.
  const shown = actions.toSorted((a, b) => Number(!!b.decidedBy) - Number(!!a.decidedBy)).slice(0, SHOWN_ACTIONS);
  return (
    <tr>
      <th scope="row">
        <Link href={runPath(stint)}>{task ? nameOfTask(task) : `Analysis of ${formatDay(date)}`}</Link>
        <small>
          {CAUSES[cause]} · {formatInstant(createdAt, useSession().timeZone)}
        </small>
      </th>
      <td>
        <RunStatus status={status} />
        <small>{problems[0]}</small>
      </td>
      <td>
        {shown.map((action) => (
          <p key={action.id}>
            <Link href={`/actions/${action.id}`}>{action.label}</Link>{' '}
            <span className="soft">{decisionOf(action)}</span>
          </p>
        ))}
        {actions.length > shown.length && <small>And {actions.length - shown.length} more</small>}
      </td>
      {spend && (
        <td className="number">{spend.calls > 0 ? formatSpent(spend) : <span className="soft">No model</span>}</td>
      )}
    </tr>
  );
}

export function History({ profile }: TabProps): ReactElement {
  const list = useList('GET /api/v1/employees/{id}/history', { params: { id: profile.id } }, (items) =>
    items.some(({ status }) => status === 'running') ? POLL_MS.live : POLL_MS.calm,
  );
  return (
    <Loaded query={list}>
      {(stints) =>
        stints.length === 0 ? (
          <Empty title="It has done no work yet">
            Its {profile.analyzes ? 'analyses' : 'tasks'} appear here, with what people decided. Chats stay private.
          </Empty>
        ) : (
          <>
            <Table
              label="Work history"
              className="stacked record"
              columns={[
                'Work',
                'Outcome',
                'What people decided',
                ...(stints[0]?.spend ? [{ title: 'Cost', number: true }] : []),
              ]}
            >
              {stints.map((stint) => (
                <StintRow key={stint.id} stint={stint} />
              ))}
            </Table>
            <ShowMore list={list} />
          </>
        )
      }
    </Loaded>
  );
}
