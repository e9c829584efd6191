import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { SelectField } from '../../ui/select-field.js';
import type { Seat, Team } from './chart.js';
import { RemoveButton } from './remove-button.js';

export function PersonField({
  people,
  value,
}: {
  people: { id: string; name: string }[];
  value?: string;
}): ReactElement {
  return (
    <SelectField
      label="Who takes the seat"
      name="userId"
      hint="Anybody who may work on this team's tasks. Roles are given on the People page."
      defaultValue={value}
      options={[['', 'Nobody: leave it open'], ...people.map(({ id, name }) => [id, name] as const)]}
    />
  );
}

interface Props {
  team: Team;
  /** The teams to which it could move. */
  teams: Team[];
  /** Unset for a new one. */
  seat?: Seat;
  onDone(): void;
}

export function SeatForm({ team, teams, seat, onDone }: Props): ReactElement {
  const choices = useApi('GET /api/v1/teams/{id}/choices', { params: { id: team.id } }, () => false);
  function save({ text }: Entries): Promise<unknown> {
    const body = { role: text('role'), userId: text('userId') || null };
    if (!seat) return api('POST /api/v1/teams/{id}/seats', { params: { id: team.id }, body });
    return api('PATCH /api/v1/seats/{id}', {
      params: { id: seat.id },
      body: { ...body, teamId: text('teamId') || undefined },
    });
  }
  return (
    <>
      <Loaded query={choices}>
        {({ people }) => (
          <Form submit={seat ? 'Save' : 'Add'} action={save} onDone={onDone}>
            <Field
              label="Role"
              name="role"
              autoFocus
              hint="Such as Developer."
              required
              maxLength={200}
              defaultValue={seat?.role}
            />
            <PersonField people={people} value={seat?.person?.id} />
            {seat && teams.length > 1 && (
              <SelectField
                label="Team"
                name="teamId"
                hint="A seat that has tasks, or has had an employee, cannot move."
                defaultValue={team.id}
                options={teams.map(({ id, name }) => [id, name])}
              />
            )}
          </Form>
        )}
      </Loaded>
      {seat && (
        <div className="dialog-foot">
          <RemoveButton
            label="Close the seat"
            name={seat.title}
            action={() => api('DELETE /api/v1/seats/{id}', { params: { id: seat.id } })}
          >
            It leaves the chart. Its unfinished tasks stay on the board, with no assignee.
          </RemoveButton>
        </div>
      )}
    </>
  );
}
