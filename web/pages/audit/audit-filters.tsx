import type { ChangeEvent, ReactElement } from 'react';
import { useList } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { SelectField } from '../../ui/select-field.js';
import { ACTIONS } from './wording.js';

export type AuditFilter = Partial<Record<'actor' | 'action' | 'from' | 'to', string>>;

export function AuditFilters({ onChange }: { onChange(change: AuditFilter): void }): ReactElement {
  const people = useList('GET /api/v1/people', { query: { limit: 200 } }).data ?? [];
  // A date that is still being typed passes through years such as 0002.
  const change = ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>): void =>
    onChange({ [target.name]: (target.validity.valid && target.value) || undefined });
  const day = { type: 'date', min: '1900-01-01', max: '2999-12-31', onChange: change };
  return (
    <search className="fields filters">
      <SelectField
        label="Who"
        name="actor"
        onChange={change}
        options={[
          ['', 'Anybody'],
          ...people.map(({ id, name }) => [id, name] as const),
          ['system', 'Cadre'],
          ['command', 'Command line'],
        ]}
      />
      <SelectField
        label="What"
        name="action"
        onChange={change}
        options={[['', 'Anything'], ...Object.entries(ACTIONS)]}
      />
      <Field label="From" name="from" {...day} />
      <Field label="To" name="to" {...day} />
    </search>
  );
}
