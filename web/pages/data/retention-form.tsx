import type { ReactElement } from 'react';
import { MOST_DAYS, RETAINED, RETAINED_KINDS } from '../../../domain/care/retention.js';
import { api, type ReplyOf } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';

export function RetentionForm({ days, appliedAt }: ReplyOf<'GET /api/v1/data/retention'>): ReactElement {
  const { timeZone } = useSession();
  const last =
    appliedAt && new Date(appliedAt).toLocaleString('en-US', { timeZone, dateStyle: 'medium', timeStyle: 'short' });
  return (
    <Section
      title="Days to keep"
      lead="What is older goes for good, within minutes of saving and then daily. Whatever pending work needs stays, and nothing goes while the kill switch is on."
    >
      <Form
        submit="Save retention"
        done="Saved"
        action={({ text }) =>
          api('PATCH /api/v1/data/retention', {
            body: Object.fromEntries(RETAINED_KINDS.map((kind) => [kind, text(kind) ? Number(text(kind)) : null])),
          })
        }
      >
        {RETAINED_KINDS.map((kind) => (
          <Field
            key={kind}
            name={kind}
            label={RETAINED[kind].title}
            hint={RETAINED[kind].goes}
            type="number"
            min={1}
            max={MOST_DAYS}
            placeholder="Forever"
            defaultValue={days[kind] ?? ''}
          />
        ))}
        {last && <p className="soft">Last applied on {last}.</p>}
      </Form>
    </Section>
  );
}
