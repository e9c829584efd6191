import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { TaskStatus } from '../../../domain/board/tasks.js';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { Clash, changeTask } from '../tasks/change-task.js';
import { CommentView } from '../tasks/comment-view.js';
import { nameOfTask, STATUS_NAMES, taskPath } from '../tasks/task-words.js';
import type { DetailProps, InboxTask, Settled } from './inbox-item.js';
import { TaskSummary } from './task-summary.js';

interface Props extends DetailProps {
  task: InboxTask;
  sentBack: boolean;
}

/** A task that is assigned to this person. */
export function TaskDetail({ task, sentBack, gone, onSettled }: Props): ReactElement {
  const params = { id: task.id };
  const works = can(useSession(), 'tasks.work', task.teamId);
  const comments = useApi('GET /api/v1/tasks/{id}/comments', { params, query: { limit: 3 } }).data?.items ?? [];

  const moveTo = (status: TaskStatus) => async (): Promise<Settled> => {
    const now = await api('GET /api/v1/tasks/{id}', { params });
    if (now.status !== task.status) throw new Clash(now);
    await changeTask(now, { status });
    return { text: `${STATUS_NAMES[status]}: ${nameOfTask(task)}.` };
  };
  const button = { disabled: gone, onDone: onSettled };

  return (
    <>
      <div className="row decisions">
        <Link className="button primary" aria-keyshortcuts="o" href={taskPath(task.id)}>
          Open the task
        </Link>
        {works && task.status !== 'in_review' && (
          <ActionButton {...button} aria-keyshortcuts="v" action={moveTo('in_review')}>
            Ready for review
          </ActionButton>
        )}
        {works && (
          <ActionButton {...button} aria-keyshortcuts="d" action={moveTo('done')}>
            Done
          </ActionButton>
        )}
      </div>
      {sentBack && <Notice tone="warning">Somebody has returned this to you for more work.</Notice>}
      <TaskSummary task={task} />
      {comments.length > 0 && (
        <Section title="The latest comments" level={3}>
          {comments.toReversed().map((comment) => (
            <CommentView key={comment.id} comment={comment} />
          ))}
        </Section>
      )}
    </>
  );
}
