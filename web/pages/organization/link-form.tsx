import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { TYPE_OPTIONS } from '../tasks/task-words.js';
import { nameOfSeat, type Team } from './chart.js';

export type TeamLink = ItemOf<'GET /api/v1/team-links'>;

const INTAKES = [
  ['auto', 'Accept automatically', 'The task is made at once.'],
  ['triage', 'Triage', "It waits for this team's owner to accept or decline it."],
] as const;

interface Props {
  /** The receiving one. */
  team: Team;
  teams: Team[];
  /** Unset for a new one. */
  link?: TeamLink;
  onDone(): void;
}

export function LinkForm({ team, teams, link, onDone }: Props): ReactElement {
  function save({ text }: Entries): Promise<unknown> {
    const body = {
      carries: text('carries') as TeamLink['carries'],
      creates: text('creates') as TeamLink['creates'],
      intake: text('intake') as TeamLink['intake'],
      assigneeSeatId: text('assignee') || null,
      perHour: Number(text('perHour')),
    };
    if (link) return api('PATCH /api/v1/team-links/{id}', { params: { id: link.id }, body });
    return api('POST /api/v1/team-links', { body: { ...body, fromTeamId: text('from'), toTeamId: team.id } });
  }
  const senders = teams.filter(({ id }) => id !== team.id).map(({ id, name }) => [id, name] as const);
  const seats = team.seats.map((seat) => [seat.id, nameOfSeat(seat)] as const);
  return (
    <Form submit={link ? 'Save' : 'Add the link'} action={save} onDone={onDone}>
      {!link && <SelectField label="From" name="from" options={senders} />}
      <div className="fields">
        <SelectField
          label="When it finishes a"
          name="carries"
          options={TYPE_OPTIONS}
          defaultValue={link?.carries ?? 'story'}
        />
        <SelectField
          label="This team gets a"
          name="creates"
          options={TYPE_OPTIONS}
          defaultValue={link?.creates ?? 'test'}
        />
      </div>
      <fieldset>
        <legend>Intake</legend>
        {INTAKES.map(([value, label, hint]) => (
          <Choice
            key={value}
            type="radio"
            name="intake"
            {...{ value, label, hint }}
            defaultChecked={value === (link?.intake ?? 'auto')}
          />
        ))}
      </fieldset>
      <SelectField
        label="Assign it to"
        name="assignee"
        options={[['', 'The first employee with a skill for it'], ...seats]}
        defaultValue={link?.assigneeSeatId ?? ''}
      />
      <Field
        label="Most handoffs in an hour"
        name="perHour"
        type="number"
        hint="Any more are stopped, and wait for a person."
        min={1}
        max={10_000}
        required
        defaultValue={link?.perHour ?? 60}
      />
    </Form>
  );
}
