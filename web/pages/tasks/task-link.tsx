import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { type TaskRef, taskPath } from './task-words.js';

export function TaskLink({ task }: { task: Pick<TaskRef, 'id' | 'number' | 'title'> }): ReactElement {
  return (
    <Link className="plain" href={taskPath(task.id)}>
      <span className="soft">#{task.number}</span> {task.title}
    </Link>
  );
}
