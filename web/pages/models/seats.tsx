import type { ReactElement } from 'react';
import { SLOTS, type Slot } from '../../../domain/models/routing.js';
import { api } from '../../data/api.js';
import { type ItemOf, useList } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { SelectField } from '../../ui/select-field.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';
import type { Model } from './model-card.js';

type Seat = ItemOf<'GET /api/v1/model-assignments'>;

const WORDS: Record<Slot, [label: string, none: string, hint: string]> = {
  reasoning: ['Reasoning', 'Not chosen', 'For briefs and answers. With neither tier chosen, the default serves both.'],
  fast: ['Fast', 'Not chosen', 'For small steps. With one tier chosen, it serves both.'],
  fallback: ['Fallback', 'None', 'Tried when the first gives no answer.'],
};

function SeatForm({ seat, models, onDone }: { seat: Seat; models: Model[]; onDone(): void }): ReactElement {
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PUT /api/v1/employees/{id}/models', {
      params: { id: seat.employee.id },
      body: Object.fromEntries(SLOTS.filter(text).map((slot) => [slot, text(slot)])),
    });
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      {Object.entries(WORDS).map(([slot, [label, none, hint]]) => {
        const current = seat.assignment[slot as Slot];
        const offered = models
          .filter(({ id, signature }) => signature || id === current)
          .map(({ id, name, signature }) => [id, signature ? name : `${name} (not signed)`] as const);
        const options = [['', none] as const, ...offered];
        return <SelectField key={slot} name={slot} {...{ label, hint, options }} defaultValue={current} />;
      })}
    </Form>
  );
}

export function Seats({ models }: { models: Model[] }): ReactElement {
  const serving = (tier: string, names: string[]): ReactElement => (
    <td>
      <span className="narrow-only soft">{tier}: </span>
      {names.join(', then ') || <Status tone="warning">None on the allowlist</Status>}
    </td>
  );
  return (
    <Loaded query={useList('GET /api/v1/model-assignments', {})}>
      {(seats) =>
        seats.length === 0 ? (
          <Empty title="Nobody has been hired yet">Once an employee has a seat, its models are chosen here.</Empty>
        ) : (
          <Table
            label="Seats"
            className="stacked"
            columns={['Employee', 'Reasoning', 'Fast', { title: 'Change', unseen: true }]}
          >
            {seats.map((seat) => (
              <tr key={seat.employee.id}>
                <th scope="row">{seat.employee.name}</th>
                {serving('Reasoning', seat.reasoning)}
                {serving('Fast', seat.fast)}
                <td className="number">
                  <DialogButton label="Change" about={seat.employee.name} title={`Models for ${seat.employee.name}`}>
                    {(close) => <SeatForm seat={seat} models={models} onDone={close} />}
                  </DialogButton>
                </td>
              </tr>
            ))}
          </Table>
        )
      }
    </Loaded>
  );
}
