import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { can, canAnywhere, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Notice } from '../../ui/notice.js';
import { runPath } from '../runs/run-words.js';
import { type Task, WORK_WORDS, type Work } from './task-words.js';

const NOT_STARTED: Work['state'][] = ['waiting_for_model', 'retrying', 'paused', 'halted'];

/** Where the employee's work stands, with whatever this person can do about it. */
export function WorkNotice({ task: { id, teamId }, work }: { task: Task; work: Work }): ReactElement {
  const session = useSession();
  const { state, message, employee, runId, actionId } = work;
  const slug = session.employees.find((each) => each.id === employee.id)?.slug;
  const decides = state === 'waiting_for_approval' && can(session, 'actions.approve', teamId);
  const link = (href: string, text: string, look = ''): ReactElement => (
    <Link className={`button ${look}`} href={href}>
      {text}
    </Link>
  );
  const actions = (
    <>
      {state === 'waiting_for_model' && canAnywhere(session, 'keys.assign') && link('/models', 'Open Models')}
      {state === 'paused' && slug && link(`/employees/${slug}`, `Open ${employee.name}`)}
      {decides && link(`/inbox?item=${actionId}`, 'Decide in the inbox', 'primary')}
      {actionId && !decides && state !== 'waiting_for_answer' && link(`/actions/${actionId}`, 'Read the draft')}
      {!NOT_STARTED.includes(state) && link(runPath({ id: runId }), 'See the run')}
      {['failed', 'recorded', 'retrying'].includes(state) && can(session, 'tasks.work', teamId) && (
        <ActionButton action={() => api('POST /api/v1/tasks/{id}/runs', { params: { id } })}>Try again</ActionButton>
      )}
    </>
  );
  return (
    <Notice tone={WORK_WORDS[state].tone} actions={actions}>
      {message}
    </Notice>
  );
}
