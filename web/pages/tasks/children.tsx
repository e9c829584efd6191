import type { ReactNode } from 'react';
import { DialogButton } from '../../ui/dialog-button.js';
import { Section } from '../../ui/section.js';
import { NewTaskForm } from './new-task-form.js';
import { TaskLink } from './task-link.js';
import { type Roster, STATUS_NAMES, type Task } from './task-words.js';

interface Props {
  task: Task;
  /** Unset for somebody who may not add one. */
  roster: Roster | undefined;
}

export function Children({ task: { id, number, children }, roster }: Props): ReactNode {
  const add = roster && (
    <DialogButton label="Add a child task" title={`New task under #${number}`} shape="wide-modal">
      {(close) => <NewTaskForm roster={roster} parentId={id} onDone={close} />}
    </DialogButton>
  );
  if (!add && children.length === 0) return null;
  const done = children.filter(({ status }) => status === 'done').length;
  return (
    <Section
      title="Child tasks"
      lead={children.length > 0 ? `${done} of ${children.length} done` : 'None'}
      actions={add}
    >
      <ul className="list children">
        {children.map((child) => (
          <li key={child.id}>
            <TaskLink task={child} />
            <small className="nowrap">{STATUS_NAMES[child.status]}</small>
          </li>
        ))}
      </ul>
    </Section>
  );
}
