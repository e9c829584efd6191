import type { ReactElement, ReactNode } from 'react';
import { api, type Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { PersonField } from '../organization/seat-form.js';

export function PauseButton({ employee: { id, teamId, pausedAt, leftAt } }: { employee: Employee }): ReactNode {
  if (!can(useSession(), 'employee.run', teamId) || leftAt) return null;
  return (
    <ActionButton
      action={() => api('PUT /api/v1/employees/{id}/pause', { params: { id }, body: { paused: !pausedAt } })}
    >
      {pausedAt ? 'Resume' : 'Pause'}
    </ActionButton>
  );
}

/** Says why an employee does no work, if it does none. */
export function AbsenceNotice({ employee }: { employee: Employee }): ReactNode {
  const { timeZone } = useSession();
  const { name, pausedAt, leftAt } = employee;
  if (leftAt)
    return (
      <Notice tone="neutral">
        {name} left its seat on {formatInstant(leftAt, timeZone)}. Its history stays.
      </Notice>
    );
  if (!pausedAt) return null;
  return (
    <Notice tone="warning" actions={<PauseButton employee={employee} />}>
      {name} has been paused since {formatInstant(pausedAt, timeZone)}. It starts no run, answers no question and costs
      nothing.
    </Notice>
  );
}

function DepartureForm({
  employee: { id, name, teamId },
  onDone,
}: {
  employee: Employee;
  onDone(): void;
}): ReactElement {
  return (
    <Loaded query={useApi('GET /api/v1/teams/{id}/choices', { params: { id: teamId } }, () => false)}>
      {({ people }) => (
        <Form
          submit={`Let ${name} go`}
          danger
          action={({ text }) =>
            api('POST /api/v1/employees/{id}/departure', {
              params: { id },
              body: { successorId: text('userId') || null },
            })
          }
          onDone={onDone}
        >
          <p>
            This cannot be undone. The seat keeps its tasks, and {name} keeps its history. Its drafts that wait for
            approval become void. To stop it for a while, pause it instead.
          </p>
          <PersonField people={people} />
        </Form>
      )}
    </Loaded>
  );
}

export function ReplaceButton({ employee }: { employee: Employee }): ReactElement {
  return (
    <DialogButton label="Replace or let go" title={`Replace ${employee.name}?`}>
      {(close) => <DepartureForm employee={employee} onDone={close} />}
    </DialogButton>
  );
}
