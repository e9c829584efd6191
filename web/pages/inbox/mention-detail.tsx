import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { CommentView } from '../tasks/comment-view.js';
import { nameOfTask, type TaskComment, taskPath } from '../tasks/task-words.js';
import type { DetailProps, InboxTask } from './inbox-item.js';
import { TaskSummary } from './task-summary.js';

interface Props extends DetailProps {
  id: string;
  task: InboxTask;
  /** Unset where the task's description names the person. */
  comment: TaskComment | undefined;
}

export function MentionDetail({ id, task, comment, gone, onSettled }: Props): ReactElement {
  return (
    <>
      <div className="row decisions">
        <Link className="button primary" aria-keyshortcuts="o" href={taskPath(task.id)}>
          Open the task
        </Link>
        <ActionButton
          aria-keyshortcuts="x"
          disabled={gone}
          action={() => api('DELETE /api/v1/mentions/{id}', { params: { id } })}
          onDone={() => onSettled({ text: `Seen: ${nameOfTask(task)}.` })}
        >
          Mark as seen
        </ActionButton>
      </div>
      {comment ? <CommentView comment={comment} /> : <p className="soft">The task's description names you.</p>}
      <TaskSummary task={task} />
    </>
  );
}
