import { type ReactElement, useState } from 'react';
import { type Assignment, SLOTS, type Slot } from '../../../domain/models/routing.js';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { useEvidence } from '../evals/use-evidence.js';
import { Replay } from '../replay/replay.js';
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

interface FieldsProps {
  models: Model[];
  assignment: Assignment;
  onChoose?(slot: string, id: string): void;
}

export function ModelFields({ models, assignment, onChoose }: FieldsProps): ReactElement[] {
  return Object.entries(WORDS).map(([slot, [label, none, hint]]) => {
    const current = assignment[slot as Slot];
    const offered = models
      .filter(({ id, signature, embeds }) => !embeds && (signature || id === current))
      .map(({ id, name, signature }) => [id, signature ? name : `${name} (not signed)`] as const);
    const options = [['', none] as const, ...offered];
    return (
      <SelectField
        key={slot}
        name={slot}
        {...{ label, hint, options }}
        defaultValue={current}
        onChange={({ target }) => onChoose?.(slot, target.value)}
      />
    );
  });
}

function ReplayedFields({ seat, models }: { seat: Seat; models: Model[] }): ReactElement {
  const [chosen, setChosen] = useState(seat.assignment);
  const differs = SLOTS.some((slot) => chosen[slot] !== seat.assignment[slot]);
  return (
    <>
      <ModelFields
        models={models}
        assignment={seat.assignment}
        onChoose={(slot, id) => setChosen({ ...chosen, [slot]: id || undefined })}
      />
      {differs && <Replay change={{ employeeId: seat.employee.id, models: chosen }} />}
    </>
  );
}

function ModelsForm({ seat, models, onDone }: { seat: Seat; models: Model[]; onDone(): void }): ReactElement {
  const { proven, panel } = useEvidence();
  const save = (body: Assignment): Promise<unknown> =>
    proven(() => api('PUT /api/v1/employees/{id}/models', { params: { id: seat.employee.id }, body }));
  return (
    <Form submit="Save" action={(entries) => save(assignmentFrom(entries))} onDone={onDone}>
      <ReplayedFields seat={seat} models={models} />
      {panel}
    </Form>
  );
}

export function ChangeModels({ seat, models, look }: { seat: Seat; models: Model[]; look?: 'quiet' }): ReactElement {
  const { name } = seat.employee;
  return (
    <DialogButton label="Change" about={name} look={look} title={`Models for ${name}`} shape="wide-modal">
      {(close) => <ModelsForm seat={seat} models={models} onDone={close} />}
    </DialogButton>
  );
}
