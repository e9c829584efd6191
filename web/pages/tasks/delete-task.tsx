import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { Button } from '../../ui/button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { boardPath, type Task } from './task-words.js';

export function DeleteTask({ task: { id, teamId, number, version, work } }: { task: Task }): ReactElement {
  const [, navigate] = useLocation();
  async function remove(): Promise<void> {
    await api('DELETE /api/v1/tasks/{id}', { params: { id }, query: { version } });
    // Before the page's data is fetched again, of which this task is no longer a part.
    flushSync(() => navigate(boardPath(teamId), { replace: true }));
  }
  return (
    <DialogButton look="danger" label="Delete" title={`Delete #${number}?`}>
      {(close) => (
        <Form submit="Delete it" danger action={remove} others={<Button onClick={close}>Cancel</Button>}>
          <p>
            It leaves the board with its comments, and cannot be brought back.
            {work && ` ${work.employee.name} stops work on it.`}
          </p>
        </Form>
      )}
    </DialogButton>
  );
}
