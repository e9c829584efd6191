import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { POLL_MS, useApi } from '../../data/queries.js';
import { Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { Evaluation } from './evaluation.js';

/** Stands in for the form that graduates an employee, until it has a baseline. */
export function BaselineFirst({ employeeId }: { employeeId: string }): ReactElement {
  const [id, setId] = useState<string>();
  const params = { id: employeeId };
  // The tab reads the same route, and puts that form here as soon as the cases have passed.
  useApi('GET /api/v1/employees/{id}/autonomy', { params }, () => (id ? POLL_MS.live : POLL_MS.calm));
  return (
    <Form
      submit="Run the evals"
      action={() => api('POST /api/v1/employees/{id}/evaluations', { params })}
      onDone={(run) => setId(run.id)}
    >
      <Notice tone="warning" title="It needs a baseline first">
        Its eval pack must pass once, so that a later change of its prompt or its model can be checked against it.
      </Notice>
      {id && <Evaluation id={id} />}
    </Form>
  );
}
