import type { ReactElement } from 'react';
import { api, type Employee } from '../../data/api.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { type Connection, type SourceField, SourceFields, valuesOf } from './source-fields.js';

type Reader = Connection['readers'][number];

interface Props {
  connection: Connection;
  fields: SourceField[];
}

/** The cadence, and whatever of the scope differs from the default. */
function describe({ everyDays, scope }: Reader, fields: SourceField[]): string {
  const set = fields.filter((field) => field.name in scope && `${scope[field.name]}` !== `${field.default}`);
  const words = set.map(({ name, label, options }) => {
    const values = [scope[name]].flat().map((value) => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : value));
    return `${label}: ${values.map((value) => options.find(([option]) => option === value)?.[1] ?? value).join(', ') || 'none'}`;
  });
  return [everyDays === 1 ? 'At every run' : `Every ${everyDays} days`, ...words].join(' · ');
}

function ReaderForm(props: Props & { employee: Employee; reader?: Reader; onDone(): void }): ReactElement {
  const { connection, fields, employee, reader, onDone } = props;
  const params = { id: employee.id, name: connection.name };
  const days = { type: 'number', min: 1, max: 366, required: true };
  const save = (entries: Entries): Promise<unknown> =>
    api('PUT /api/v1/employees/{id}/sources/{name}', {
      params,
      body: {
        scope: valuesOf('scope', fields, entries),
        everyDays: Number(entries.text('everyDays')),
        staleAfterDays: Number(entries.text('staleAfterDays')),
      },
    });
  const stop = reader && (
    <ActionButton
      look="quiet"
      action={() => api('DELETE /api/v1/employees/{id}/sources/{name}', { params })}
      onDone={onDone}
    >
      Stop reading it
    </ActionButton>
  );
  return (
    <Form submit="Save" action={save} onDone={onDone} others={stop}>
      <SourceFields groups={{ scope: fields }} values={reader?.scope} />
      <div className="fields">
        <Field
          {...days}
          label="Days between reads"
          name="everyDays"
          hint="1 reads it at every run."
          defaultValue={reader?.everyDays ?? 1}
        />
        <Field
          {...days}
          label="Days until stale"
          name="staleAfterDays"
          hint="Older data is marked."
          defaultValue={reader?.staleAfterDays ?? 7}
        />
      </div>
    </Form>
  );
}

/** Each employee's own scope and cadence for one connection. */
export function Readers({ connection, fields }: Props): ReactElement {
  const session = useSession();
  return (
    <ul className="readers" aria-label={`Who reads ${connection.label}`}>
      {session.analysts.map((employee) => {
        const reader = connection.readers.find(({ employeeId }) => employeeId === employee.id);
        return (
          <li key={employee.id}>
            <div>
              {employee.name}
              <small>{reader ? describe(reader, fields) : 'Does not read it'}</small>
            </div>
            {(!employee.managed || can(session, 'managed_employee.configure')) && (
              <DialogButton
                label={reader ? 'Change' : 'Add'}
                about={`${connection.label} for ${employee.name}`}
                look="quiet"
                title={`What ${employee.name} reads of ${connection.label}`}
              >
                {(close) => <ReaderForm {...{ connection, fields, employee, reader }} onDone={close} />}
              </DialogButton>
            )}
          </li>
        );
      })}
    </ul>
  );
}
