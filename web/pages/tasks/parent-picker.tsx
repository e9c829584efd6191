import { type ReactElement, useState } from 'react';
import { useApi } from '../../data/queries.js';
import { useChange } from '../../data/use-change.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/field.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { usePaused } from '../../ui/use-paused.js';
import { changeTask } from './change-task.js';
import { nameOfTask, type Task } from './task-words.js';

export function ParentPicker({ task, onDone }: { task: Task; onDone(): void }): ReactElement {
  const [words, setWords] = useState('');
  const query = { teamId: task.teamId, q: usePaused(words).trim() || undefined, limit: 8 };
  const found = useApi('GET /api/v1/tasks', { query }, () => false);
  const saving = useChange((parentId: string | null) => changeTask(task, { parentId }), onDone);
  return (
    <div className="stack">
      <Field
        label="Find a task"
        hint="Words, or a number such as #12."
        value={words}
        onChange={({ target }) => setWords(target.value)}
      />
      {saving.error && <Notice tone="bad">{saving.error.message}</Notice>}
      <Loaded query={found}>
        {({ items }) => {
          const others = items.filter(({ id }) => id !== task.id);
          if (others.length === 0) return <p className="soft">No other task of this team matches.</p>;
          return (
            <ul className="picks">
              {others.map((other) => (
                <li key={other.id}>
                  <Button look="quiet" disabled={saving.isPending} onClick={() => saving.mutate(other.id)}>
                    {nameOfTask(other)}
                  </Button>
                </li>
              ))}
            </ul>
          );
        }}
      </Loaded>
      {task.parentId && (
        <div>
          <Button disabled={saving.isPending} onClick={() => saving.mutate(null)}>
            Remove its parent
          </Button>
        </div>
      )}
    </div>
  );
}
