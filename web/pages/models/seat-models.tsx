import type { ReactElement } from 'react';
import { type Assignment, SLOTS, type Slot } from '../../../domain/models/routing.js';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import type { Model } from './model-card.js';

type Seat = ItemOf<'GET /api/v1/model-assignments'>;

const WORDS: Record<Slot, [label: string, none: string, hint: string]> = {
  reasoning: [
    'Reasoning',
    'Not chosen',
    'For briefs, tasks and answers. With neither tier chosen, the default serves both.',
  ],
  fast: ['Fast', 'Not chosen', 'For small steps. With one tier chosen, it serves both.'],
  fallback: ['Fallback', 'None', 'Tried when the first gives no answer.'],
};

export function assignmentFrom({ text }: Entries): Assignment {
  return Object.fromEntries(SLOTS.filter(text).map((slot) => [slot, text(slot)]));
}

export function ModelFields({ models, assignment }: { models: Model[]; assignment: Assignment }): ReactElement[] {
  return Object.entries(WORDS).map(([slot, [label, none, hint]]) => {
    const current = assignment[slot as Slot];
    const offered = models
      .filter(({ id, signature }) => signature || id === current)
      .map(({ id, name, signature }) => [id, signature ? name : `${name} (not signed)`] as const);
    const options = [['', none] as const, ...offered];
    return <SelectField key={slot} name={slot} {...{ label, hint, options }} defaultValue={current} />;
  });
}

export function ChangeModels({ seat, models, look }: { seat: Seat; models: Model[]; look?: 'quiet' }): ReactElement {
  const { id, name } = seat.employee;
  const save = (entries: Entries): Promise<unknown> =>
    api('PUT /api/v1/employees/{id}/models', { params: { id }, body: assignmentFrom(entries) });
  return (
    <DialogButton label="Change" about={name} look={look} title={`Models for ${name}`}>
      {(close) => (
        <Form submit="Save" action={save} onDone={close}>
          <ModelFields models={models} assignment={seat.assignment} />
        </Form>
      )}
    </DialogButton>
  );
}
