import type { ReactElement } from 'react';
import type { Spend } from '../../../domain/models/budgets.js';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';

interface Props {
  employees: { id: string; name: string }[];
  onDone(): void;
}

function LimitFields(props: {
  name: string;
  label: string;
  limit: Spend | undefined;
  required?: boolean;
}): ReactElement {
  const { name, label, limit, required } = props;
  const amount = { type: 'number', min: 0, required };
  return (
    <div className="pair">
      <Field
        {...amount}
        label={`${label}, in dollars`}
        name={`${name}.dollars`}
        step="any"
        defaultValue={limit?.dollars}
      />
      <Field {...amount} label={`${label}, in tokens`} name={`${name}.tokens`} defaultValue={limit?.tokens} />
    </div>
  );
}

export function BudgetForm({ employees, onDone }: Props): ReactElement {
  function save({ text }: Entries): Promise<unknown> {
    const limit = (name: string): Spend => ({
      dollars: Number(text(`${name}.dollars`) || text('employee.dollars')),
      tokens: Number(text(`${name}.tokens`) || text('employee.tokens')),
    });
    const own = employees.filter(({ id }) => text(`${id}.dollars`) || text(`${id}.tokens`));
    const exceptions = Object.fromEntries(own.map(({ id }) => [id, limit(id)]));
    const body = { run: limit('run'), employee: limit('employee'), day: limit('day'), employees: exceptions };
    return api('PATCH /api/v1/budgets', { body });
  }
  return (
    <Loaded query={useApi('GET /api/v1/budgets', {})}>
      {(budgets) => (
        <Form submit="Save" action={save} onDone={onDone}>
          <LimitFields name="run" label="One run" limit={budgets.run} required />
          <LimitFields name="employee" label="An employee's day" limit={budgets.employee} required />
          <LimitFields name="day" label="Everybody's day" limit={budgets.day} required />
          <details open={Object.keys(budgets.employees).length > 0}>
            <summary>A different daily budget for some employees</summary>
            <div className="form">
              {employees.map(({ id, name }) => (
                <LimitFields key={id} name={id} label={name} limit={budgets.employees[id]} />
              ))}
            </div>
          </details>
        </Form>
      )}
    </Loaded>
  );
}
