import type { ReactElement } from 'react';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/field.js';
import { SelectField } from '../../ui/select-field.js';
import { newKey, type OfferingPlan, type Shelf, teamTemplates } from './shelf.js';

interface Props {
  shelf: Shelf;
  offering: OfferingPlan;
  onChange(offering: OfferingPlan): void;
  onRemove(): void;
}

export function OfferingEditor({ shelf, offering, onChange, onRemove }: Props): ReactElement {
  const { name, kind, teams } = offering;
  const options = teamTemplates(shelf).map(({ id, definition }) => [id, definition.name] as const);
  const setTeams = (next: OfferingPlan['teams']): void => onChange({ ...offering, teams: next });
  return (
    <fieldset className="card form" aria-label={`Product or service: ${name || 'new'}`}>
      <div className="fields">
        <Field
          label="Product or service"
          required
          maxLength={120}
          value={name}
          onChange={({ target }) => onChange({ ...offering, name: target.value })}
        />
        <SelectField
          label="Kind"
          value={kind}
          options={[
            ['product', 'Product'],
            ['service', 'Service'],
          ]}
          onChange={({ target }) => onChange({ ...offering, kind: target.value as OfferingPlan['kind'] })}
        />
      </div>
      {teams.map((team, at) => (
        <div key={team.key} className="fields editor-row">
          <Field
            label="Team"
            required
            maxLength={120}
            value={team.name}
            onChange={({ target }) => setTeams(teams.with(at, { ...team, name: target.value }))}
          />
          <SelectField
            label="Its template"
            required
            value={team.template}
            options={[['', 'Choose one'], ...options]}
            onChange={({ target }) => setTeams(teams.with(at, { ...team, template: target.value }))}
          />
          <Button look="quiet" onClick={() => setTeams(teams.toSpliced(at, 1))}>
            Remove<span className="unseen"> the team {team.name}</span>
          </Button>
        </div>
      ))}
      <div className="row">
        <Button onClick={() => setTeams([...teams, { key: newKey(), name: '', template: '' }])}>Add a team</Button>
        <Button look="quiet" onClick={onRemove}>
          Remove the {kind}
        </Button>
      </div>
    </fieldset>
  );
}
