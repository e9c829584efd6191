import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { todayIn } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Choice } from '../../ui/choice.js';
import { Dialog } from '../../ui/dialog.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { SelectField } from '../../ui/select-field.js';
import { nameOf, type StandingFlag } from './standing-flags.js';

const SNOOZES = { never: 'Do not snooze', worse: 'Until it worsens', date: 'Until a date' };

interface Props {
  flag: StandingFlag;
  onClose(): void;
  onSaved(): void;
}

export function FlagDialog({ flag, onClose, onSaved }: Props): ReactElement {
  const { timeZone } = useSession();
  const people = useApi('GET /api/v1/employees/{id}/flags', { params: { id: flag.employeeId }, query: { limit: 1 } });
  const [until, setUntil] = useState('never');
  const tomorrow = new Date(Date.parse(todayIn(timeZone)) + 86_400_000).toISOString().slice(0, 10);

  function save({ text }: Entries): Promise<StandingFlag> {
    const snooze = until === 'worse' ? until : text('date') || undefined;
    const body = { assigneeId: text('assignee') || null, snooze };
    return api('PATCH /api/v1/flags/{id}', { params: { id: flag.id }, body });
  }

  return (
    <Dialog title={nameOf(flag)} onClose={onClose}>
      <Loaded query={people}>
        {({ assignees }) => (
          <Form submit="Save" action={save} onDone={onSaved}>
            <SelectField
              label="Assigned to"
              name="assignee"
              hint="It stays in their inbox until it clears."
              defaultValue={flag.assignee?.id}
              options={[['', 'Nobody'], ...assignees.map(({ id, name }) => [id, name] as const)]}
            />
            <fieldset>
              <legend>Snooze</legend>
              {Object.entries(SNOOZES).map(([value, label]) => (
                <Choice
                  key={value}
                  type="radio"
                  name="until"
                  label={label}
                  checked={until === value}
                  onChange={() => setUntil(value)}
                />
              ))}
            </fieldset>
            {until === 'date' && <Field label="Wake it on" name="date" type="date" min={tomorrow} required />}
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
