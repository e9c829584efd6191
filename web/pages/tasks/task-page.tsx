import { type ReactElement, useState } from 'react';
import { Link, useParams } from 'wouter';
import { ApiError } from '../../data/api.js';
import { POLL_MS, useApi } from '../../data/queries.js';
import { TypedText } from '../../report/typed-text.js';
import { can, useSession } from '../../shell/session.js';
import { Button } from '../../ui/button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { useShortcuts } from '../../ui/use-shortcuts.js';
import { Children } from './children.js';
import { Comments } from './comments.js';
import { DeleteTask } from './delete-task.js';
import { Origin } from './origin.js';
import { Properties } from './properties.js';
import { TaskEditor } from './task-editor.js';
import { boardPath, pollWhileAtWork, type Task } from './task-words.js';
import { useRoster } from './use-roster.js';
import { WorkNotice } from './work-notice.js';

function pollOf(task: Task): number {
  const leaving = task.handoffs.some(({ status }) => status === 'emitted' || status === 'accepted');
  return leaving ? POLL_MS.live : pollWhileAtWork([task]);
}

function TaskView({ task, deleted }: { task: Task; deleted: boolean }): ReactElement {
  const works = can(useSession(), 'tasks.work', task.teamId);
  const roster = useRoster(task.teamId);
  const [editing, setEditing] = useState(false);
  useShortcuts();

  const eyebrow = (
    <>
      <Link className="plain" href={boardPath(task.teamId)}>
        {roster ? `${roster.team.name} board` : 'Board'}
      </Link>{' '}
      · #{task.number}
    </>
  );
  const actions = works && !editing && !deleted && (
    <>
      <Button aria-keyshortcuts="e" onClick={() => setEditing(true)}>
        Edit
      </Button>
      <DeleteTask task={task} />
    </>
  );
  return (
    <Page title={task.title} eyebrow={eyebrow} actions={actions}>
      {deleted && <Notice tone="warning">This task has been deleted since you opened it.</Notice>}
      {task.work && !deleted && <WorkNotice task={task} work={task.work} />}
      <div className="task">
        <div className="task-text">
          {editing && <TaskEditor task={task} roster={roster} onClose={() => setEditing(false)} />}
          {!editing && (task.body ? <TypedText text={task.body} /> : <p className="soft">It has no description.</p>)}
        </div>
        <aside className="stack" aria-label="Details">
          <Properties task={task} roster={roster} readOnly={!works || deleted} />
          <Origin task={task} />
        </aside>
        <div className="stack loose">
          <Children task={task} roster={works ? roster : undefined} />
          <Comments task={task} roster={roster} readOnly={!works} />
        </div>
      </div>
    </Page>
  );
}

export function TaskPage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  const task = useApi('GET /api/v1/tasks/{id}', { params: { id } }, pollOf);
  const missing = task.error instanceof ApiError && task.error.problem.status === 404;
  // It stays on the screen when it is deleted, so that nothing that is being typed is lost.
  if (task.data) return <TaskView task={task.data} deleted={missing} />;
  const back = (
    <Link className="button" href="/board">
      Open the board
    </Link>
  );
  return (
    <Page title="Task">
      {missing ? (
        <Empty title="This task is not here" action={back}>
          It was deleted, or it belongs to a team that you are not in.
        </Empty>
      ) : (
        <Loaded query={task}>{() => null}</Loaded>
      )}
    </Page>
  );
}
