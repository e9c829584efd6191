import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { can, canRun, type Session, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { autonomyPath } from '../autonomy/stages.js';
import { teamPath } from '../organization/chart.js';
import { runPath } from '../runs/run-words.js';
import { boardPath, taskPath } from '../tasks/task-words.js';
import type { DetailProps, InboxItem } from './inbox-item.js';

type Alert = NonNullable<InboxItem['alert']>;

/** The page on which an alert is looked into. */
function placeOf(alert: Alert, session: Session): [href: string, title: string] | null {
  const { kind, key, runId, actionId, employeeId, taskId, teamId } = alert;
  const employee = session.employees.find(({ id }) => id === employeeId);
  if (kind === 'degraded' && employee) return [autonomyPath(employee), `Open ${employee.name}`];
  if (kind === 'model_regressed' && employee) return [`/employees/${employee.slug}/quality`, 'Open the cases'];
  if (kind === 'tool_changed' || (kind === 'breaker_open' && key.startsWith('tool/')))
    return can(session, 'keys.manage') ? ['/tools', 'Open Tools'] : null;
  if (kind === 'breaker_open' && key.startsWith('webhook/'))
    return can(session, 'organization.manage') ? ['/channels/webhooks', 'Open Webhooks'] : null;
  if (kind === 'redactor_failed') return can(session, 'organization.manage') ? ['/privacy', 'Open Privacy'] : null;
  if (kind === 'breaker_open') return can(session, 'organization.manage') ? ['/channels', 'Open Channels'] : null;
  if (kind === 'source_dead') return can(session, 'sources.manage') ? ['/sources/connections', 'Open Sources'] : null;
  if (kind === 'model_refused') return can(session, 'keys.manage') ? ['/models', 'Open Models'] : null;
  if (kind === 'budget_spent') return can(session, 'keys.assign', employee?.teamId) ? ['/cost', 'Open Cost'] : null;
  if (kind === 'skill_refused' || kind === 'skills_unread') return ['/skills', 'Open Skills'];
  if (kind === 'tracker_unread' && teamId) return [teamPath(teamId), 'Open the team'];
  if (kind === 'handoffs_stopped' && teamId) return [boardPath(teamId, 'intake'), 'Open the intake'];
  if (taskId) return [taskPath(taskId), 'Open the task'];
  if (actionId) return [`/actions/${actionId}`, 'Open the receipt'];
  return runId ? [runPath({ id: runId }), 'Open the run'] : ['/runs', 'Open Runs'];
}

export function AlertDetail({ alert, gone, onSettled }: DetailProps & { alert: Alert }): ReactElement {
  const session = useSession();
  const [, navigate] = useLocation();
  const { id, kind, title, message, runId, employeeId, createdAt } = alert;
  const place = placeOf(alert, session);
  const rerun = kind.startsWith('run_') && !alert.taskId && runId && employeeId && canRun(session, employeeId);
  return (
    <>
      <div className="row decisions">
        {place && (
          <Link className="button primary" aria-keyshortcuts="o" href={place[0]}>
            {place[1]}
          </Link>
        )}
        {rerun && (
          <ActionButton
            aria-keyshortcuts="g"
            disabled={gone}
            action={() =>
              api('POST /api/v1/runs/{id}/revisions', { params: { id: runId } }).then(() =>
                navigate(runPath({ id: runId })),
              )
            }
          >
            Run again
          </ActionButton>
        )}
        <ActionButton
          aria-keyshortcuts="x"
          disabled={gone}
          action={() => api('POST /api/v1/alerts/{id}/dismissal', { params: { id } })}
          onDone={() => onSettled({ text: `Dismissed: ${title}.` })}
        >
          Dismiss
        </ActionButton>
      </div>
      <div className="card stack">
        <p className="letter">{message}</p>
        <small>{formatInstant(createdAt, session.timeZone)}</small>
      </div>
    </>
  );
}
