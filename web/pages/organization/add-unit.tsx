import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { type Division, type Offering, teamPath } from './chart.js';

export function NameField({ value, hint }: { value?: string; hint?: string }): ReactElement {
  return (
    <Field label="Name" name="name" required maxLength={200} autoComplete="off" defaultValue={value} hint={hint} />
  );
}

export function KindField({ value }: { value?: Offering['kind'] }): ReactElement {
  return (
    <SelectField
      label="Kind"
      name="kind"
      defaultValue={value}
      options={[
        ['product', 'Product'],
        ['service', 'Service'],
      ]}
    />
  );
}

export function AddDivision(): ReactElement {
  return (
    <DialogButton label="Add a division" title="Add a division">
      {(close) => (
        <Form
          submit="Add"
          action={({ text }) => api('POST /api/v1/divisions', { body: { name: text('name') } })}
          onDone={close}
        >
          <NameField hint="Such as Technical or Finance. It holds products and services." />
        </Form>
      )}
    </DialogButton>
  );
}

export function AddOffering({ division: { id, name } }: { division: Division }): ReactElement {
  return (
    <DialogButton label="Add a product or service" about={`to ${name}`} look="quiet" title={`Add to ${name}`}>
      {(close) => (
        <Form
          submit="Add"
          action={({ text }) =>
            api('POST /api/v1/offerings', {
              body: { divisionId: id, name: text('name'), kind: text('kind') as Offering['kind'] },
            })
          }
          onDone={close}
        >
          <NameField />
          <KindField />
        </Form>
      )}
    </DialogButton>
  );
}

/** Without an offering, the server makes a first one. */
export function AddTeam({ offering, look }: { offering?: Offering; look: 'primary' | 'quiet' }): ReactElement {
  const [, navigate] = useLocation();
  return (
    <DialogButton label="Add a team" about={offering && `to ${offering.name}`} look={look} title="Add a team">
      {() => (
        <Form
          submit="Add"
          action={({ text }) => api('POST /api/v1/teams', { body: { name: text('name'), offeringId: offering?.id } })}
          onDone={({ id }) => navigate(teamPath(id))}
        >
          <NameField />
        </Form>
      )}
    </DialogButton>
  );
}
