import type { ReactElement } from 'react';
import { LOWEST_THRESHOLD, NAME_KINDS } from '../../../domain/redaction/contract.js';
import type { RedactionSettings } from '../../../domain/redaction/settings.js';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { TextArea } from '../../ui/text-area.js';

const LABELS = {
  person: 'More people',
  client: 'More clients',
  project: 'More projects',
  organization: 'Other names of your organization',
};

function save({ text }: Entries): Promise<unknown> {
  const lines = (field: string): string[] =>
    text(field)
      .split('\n')
      .map((line) => line.replace(/\s+/g, ' ').trim())
      .filter(Boolean);
  const body = {
    extraNames: NAME_KINDS.flatMap((kind) => lines(kind).map((name) => ({ kind, name }))),
    neverMasked: lines('neverMasked'),
    presidioUrl: text('presidioUrl').trim() || null,
    threshold: Number(text('threshold')),
  };
  return api('PUT /api/v1/redaction', { body });
}

export function SettingsForm({ extraNames, neverMasked, presidioUrl, threshold }: RedactionSettings): ReactElement {
  return (
    <Section
      title="Settings"
      lead="Write one name on each line. A change is measured first, and refused if too much would get through."
    >
      <Form submit="Save" action={save} done="Saved.">
        <div className="pair">
          {NAME_KINDS.map((kind) => (
            <TextArea
              key={kind}
              label={LABELS[kind]}
              name={kind}
              defaultValue={extraNames.flatMap((each) => (each.kind === kind ? each.name : [])).join('\n')}
            />
          ))}
        </div>
        <TextArea
          label="Never mask"
          name="neverMasked"
          hint="Terms and products that are taken for names. The whole name of a person, client or project is always masked."
          defaultValue={neverMasked.join('\n')}
        />
        <div className="pair">
          <Field
            label="Presidio analyzer"
            name="presidioUrl"
            type="url"
            placeholder="http://localhost:5002"
            hint="Optional. It reads the text unmasked, so host it yourself. While it is down, no model is called."
            defaultValue={presidioUrl ?? ''}
          />
          <Field
            label="Least recall, in percent"
            name="threshold"
            type="number"
            min={LOWEST_THRESHOLD}
            max={100}
            step="any"
            hint="For each kind in the table above."
            defaultValue={threshold}
            required
          />
        </div>
      </Form>
    </Section>
  );
}
