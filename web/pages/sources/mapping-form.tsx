import type { ReactElement } from 'react';
import type { TimeMapping } from '../../../domain/organization-settings.js';
import { api } from '../../data/api.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';

type Columns = TimeMapping['columns'];

const NEEDED = { date: 'Date', person: 'Person', duration: 'Duration' };
const OPTIONAL: Record<Exclude<keyof Columns, keyof typeof NEEDED>, string> = {
  client: 'Client',
  project: 'Project',
  task: 'Task',
  billable: 'Billable (yes or no)',
  billableDuration: 'Billable duration',
  amount: 'Billable amount',
  rate: 'Hourly rate',
  currency: 'Currency',
};

interface Props {
  file: string;
  columns: string[];
  mappings: TimeMapping[];
  onDone(): void;
}

export function MappingForm({ file, columns, mappings, onDone }: Props): ReactElement {
  const options = [...new Set(columns.filter(Boolean))].map((column) => [column, column] as const);
  const selects = (fields: Record<string, string>, required: boolean): ReactElement[] =>
    Object.entries(fields).map(([field, label]) => (
      <SelectField
        key={field}
        label={label}
        name={field}
        required={required}
        defaultValue={columns.find((column) => column.toLowerCase() === field)}
        options={[['', required ? 'Choose a column' : 'Not in this file'], ...options]}
      />
    ));

  function save({ text }: Entries): Promise<unknown> {
    const chosen = Object.keys({ ...NEEDED, ...OPTIONAL }).flatMap((field) =>
      text(field) ? [[field, text(field)]] : [],
    );
    const mapping = {
      name: file.slice(0, 200),
      columns: Object.fromEntries(chosen) as Columns,
      unit: text('unit') as TimeMapping['unit'],
    };
    return api('PATCH /api/v1/settings', {
      body: { timeMappings: [...mappings.filter(({ name }) => name !== mapping.name), mapping] },
    });
  }

  return (
    <Form submit="Save mapping" action={save} onDone={onDone}>
      <p className="soft">Say which column holds what. Any later file with these columns is read the same way.</p>
      <div className="fields">
        {selects(NEEDED, true)}
        <SelectField
          label="Durations are in"
          name="unit"
          options={[
            ['hours', 'Hours'],
            ['minutes', 'Minutes'],
            ['seconds', 'Seconds'],
          ]}
        />
        {selects(OPTIONAL, false)}
      </div>
    </Form>
  );
}
