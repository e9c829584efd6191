import type { ReactElement, ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { KindField, NameField } from './add-unit.js';
import type { Chart, Division, Offering, PlacedTeam } from './chart.js';
import { RemoveButton } from './remove-button.js';

const MOVE_HINT = 'Roles that were given on its present place stop reaching it.';

interface Props {
  name: string;
  save(entries: Entries): Promise<unknown>;
  /** False for somebody who does not manage what holds it. */
  remove: false | (() => Promise<unknown>);
  removal: string;
  children?: ReactNode;
}

function EditUnit({ name, save, remove, removal, children }: Props): ReactElement {
  return (
    <DialogButton label="Edit" about={name} look="quiet" title={`Edit ${name}`}>
      {(close) => (
        <>
          <Form submit="Save" action={save} onDone={close}>
            <NameField value={name} />
            {children}
          </Form>
          {remove && (
            <div className="dialog-foot">
              <RemoveButton label="Remove" name={name} action={remove}>
                {removal}
              </RemoveButton>
            </div>
          )}
        </>
      )}
    </DialogButton>
  );
}

export function EditDivision({ division: { id, name } }: { division: Division }): ReactElement {
  const params = { id };
  return (
    <EditUnit
      name={name}
      save={({ text }) => api('PATCH /api/v1/divisions/{id}', { params, body: { name: text('name') } })}
      remove={can(useSession(), 'teams.manage') && (() => api('DELETE /api/v1/divisions/{id}', { params }))}
      removal="Only an empty division can be removed. Invitations to it are withdrawn."
    />
  );
}

export function EditOffering({
  chart,
  division,
  offering,
}: {
  chart: Chart;
  division: Division;
  offering: Offering;
}): ReactElement {
  const params = { id: offering.id };
  const places = chart.divisions.filter(({ manageable }) => manageable).map(({ id, name }) => [id, name] as const);
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PATCH /api/v1/offerings/{id}', {
      params,
      body: { name: text('name'), kind: text('kind') as Offering['kind'], divisionId: text('place') || undefined },
    });
  return (
    <EditUnit
      name={offering.name}
      save={save}
      remove={division.manageable && (() => api('DELETE /api/v1/offerings/{id}', { params }))}
      removal="Only one with no teams can be removed. Invitations to it are withdrawn."
    >
      <KindField value={offering.kind} />
      {division.manageable && (
        <SelectField label="Division" name="place" hint={MOVE_HINT} options={places} defaultValue={division.id} />
      )}
    </EditUnit>
  );
}

export function EditTeam({ chart, team: { id, name, offering } }: { chart: Chart; team: PlacedTeam }): ReactElement {
  const [, navigate] = useLocation();
  const params = { id };
  const places = chart.divisions.flatMap((division) =>
    division.offerings
      .filter(({ manageable }) => manageable)
      .map((each) => [each.id, `${division.name} › ${each.name}`] as const),
  );
  return (
    <EditUnit
      name={name}
      save={({ text }) =>
        api('PATCH /api/v1/teams/{id}', {
          params,
          body: { name: text('name'), offeringId: text('place') || undefined },
        })
      }
      remove={
        offering.manageable &&
        (() => api('DELETE /api/v1/teams/{id}', { params }).then(() => navigate('/organization')))
      }
      removal="Only a team that has never had a task, a file or an employee can be removed. Its seats, links and invitations go with it."
    >
      {offering.manageable && (
        <SelectField
          label="Product or service"
          name="place"
          hint={MOVE_HINT}
          options={places}
          defaultValue={offering.id}
        />
      )}
    </EditUnit>
  );
}
