import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { api, type Employee } from '../../data/api.js';
import { todayIn } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { runPath } from './run-words.js';

/** Starts a run, and goes to watch it. */
export function RunForm({ employees, hint }: { employees: Employee[]; hint?: string }): ReactElement {
  const { timeZone } = useSession();
  const [, navigate] = useLocation();

  async function start({ text }: Entries): Promise<void> {
    const params = { id: text('employee') || (employees[0]?.id ?? '') };
    const { id } = await api('POST /api/v1/employees/{id}/runs', { params, body: { date: text('date') } });
    navigate(runPath({ id }));
  }

  return (
    <Form submit="Run the analysis" action={start}>
      {employees.length > 1 && (
        <SelectField label="Employee" name="employee" options={employees.map(({ id, name }) => [id, name])} />
      )}
      <Field
        label="As of"
        name="date"
        type="date"
        defaultValue={todayIn(timeZone)}
        hint={hint ?? 'Today, or an earlier day that the data covers.'}
        required
      />
    </Form>
  );
}
