import { useQueryClient } from '@tanstack/react-query';
import type { ChangeEvent, KeyboardEvent, ReactElement } from 'react';
import { useChange } from '../../data/use-change.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Notice } from '../../ui/notice.js';
import { AssigneeMark } from './assignee-mark.js';
import { changeTask, type TaskChange } from './change-task.js';
import { ParentPicker } from './parent-picker.js';
import { TaskLink } from './task-link.js';
import { assigneeOptions, type Roster, STATUS_OPTIONS, type Task, TYPE_OPTIONS } from './task-words.js';

interface Props {
  task: Task;
  roster: Roster | undefined;
  readOnly: boolean;
}

/** An arrow on a closed list would choose each entry that it passes, and so start a run or a handoff. */
function openOnArrow(event: KeyboardEvent<HTMLSelectElement>): void {
  if (!event.key.startsWith('Arrow') || !event.currentTarget.showPicker) return;
  event.preventDefault();
  event.currentTarget.showPicker();
}

export function Properties({ task, roster, readOnly }: Props): ReactElement {
  const queries = useQueryClient();
  const saving = useChange((change: TaskChange) =>
    changeTask(task, change).catch(async (error: unknown) => {
      await queries.invalidateQueries();
      throw error;
    }),
  );
  const shown = { ...task, ...(saving.isPending && saving.variables) };
  const seats = roster?.assignees ?? (task.assignee ? [task.assignee] : []);

  function choice(label: string, field: 'status' | 'type' | 'assigneeSeatId', options: string[][]): ReactElement {
    const value = shown[field] ?? '';
    if (readOnly) return <span>{options.find(([each]) => each === value)?.[1]}</span>;
    const choose = ({ target }: ChangeEvent<HTMLSelectElement>): void => {
      if (!saving.isPending) saving.mutate({ [field]: target.value || null });
    };
    return (
      <select aria-label={label} value={value} onChange={choose} onKeyDown={openOnArrow}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    );
  }

  return (
    <>
      <dl className="facts properties" aria-busy={saving.isPending || undefined}>
        <dt>Status</dt>
        <dd>{choice('Status', 'status', STATUS_OPTIONS)}</dd>
        <dt>Assignee</dt>
        <dd>
          {task.assignee && <AssigneeMark assignee={task.assignee} />}
          {choice('Assignee', 'assigneeSeatId', [['', 'Nobody'], ...assigneeOptions(seats)])}
        </dd>
        <dt>Type</dt>
        <dd>{choice('Type', 'type', TYPE_OPTIONS)}</dd>
        <dt>Parent</dt>
        <dd>
          {task.parent ? <TaskLink task={task.parent} /> : <span className="soft">None</span>}
          {!readOnly && (
            <DialogButton look="quiet" label="Change" about="the parent" title="Choose its parent">
              {(close) => <ParentPicker task={task} onDone={close} />}
            </DialogButton>
          )}
        </dd>
      </dl>
      {saving.error && <Notice tone="bad">{saving.error.message}</Notice>}
    </>
  );
}
