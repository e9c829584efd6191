import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { PERIOD_HINT, PeriodField } from '../../ui/period-field.js';
import { Section } from '../../ui/section.js';

function save({ text }: Entries): Promise<unknown> {
  const delivery = {
    attempts: Number(text('attempts')),
    firstRetry: text('firstRetry'),
    breakAfter: Number(text('breakAfter')),
    breakFor: text('breakFor'),
  };
  return api('PATCH /api/v1/settings', { body: { delivery } });
}

export function Retries(): ReactElement {
  const count = { type: 'number', min: 1, required: true };
  return (
    <Loaded query={useApi('GET /api/v1/settings', {})}>
      {({ delivery: { attempts, firstRetry, breakAfter, breakFor } }) => (
        <div className="narrow">
          <Section title="When a send fails" lead={PERIOD_HINT}>
            <Form submit="Save" action={save} done="Saved.">
              <div className="pair">
                <Field
                  {...count}
                  label="Attempts"
                  name="attempts"
                  max={20}
                  hint="After the last, it comes to the inbox."
                  defaultValue={attempts}
                />
                <PeriodField
                  label="First retry after"
                  name="firstRetry"
                  hint="Each further wait is about three times as long."
                  defaultValue={firstRetry}
                />
                <Field
                  {...count}
                  label="Failures that pause a channel"
                  name="breakAfter"
                  max={100}
                  hint="In a row, of any messages."
                  defaultValue={breakAfter}
                />
                <PeriodField
                  label="Pause it for"
                  name="breakFor"
                  hint="Then one message is tried."
                  defaultValue={breakFor}
                />
              </div>
            </Form>
          </Section>
        </div>
      )}
    </Loaded>
  );
}
