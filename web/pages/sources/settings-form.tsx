import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { SelectField } from '../../ui/select-field.js';
import { CONVENTIONS } from './conventions.js';
import { Mappings } from './mappings.js';
import { CURRENCY_CODE, chosenRates, RateFields } from './rate-fields.js';
import type { Settings } from './review.js';

const UNSET = ['', 'Ask when a file does not show it'] as const;

function save(entries: Entries): Promise<unknown> {
  const { text } = entries;
  const body = {
    name: text('name'),
    timeZone: text('timeZone'),
    currency: text('currency').trim().toUpperCase() || null,
    rates: chosenRates(entries),
    booksClosedDay: Number(text('booksClosedDay')),
    dateOrder: (text('dateOrder') || null) as Settings['dateOrder'],
    decimalMark: (text('decimalMark') || null) as Settings['decimalMark'],
    doneStatuses: text('doneStatuses')
      .split(',')
      .map((status) => status.trim())
      .filter(Boolean),
    timeOffCountsAsAvailable: text('timeOff') !== '',
  };
  return api('PATCH /api/v1/settings', { body });
}

export function SettingsForm({ settings }: { settings: Settings }): ReactElement {
  const zones = [...new Set([settings.timeZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])];
  return (
    <div className="stack loose narrow">
      <Form submit="Save settings" done="Saved. The next run uses them." action={save}>
        <div className="stack loose">
          <Section title="Organization">
            <div className="fields">
              <Field label="Name" name="name" defaultValue={settings.name} required />
              <SelectField
                label="Time zone"
                name="timeZone"
                hint="Schedules and times follow it."
                defaultValue={settings.timeZone}
                options={zones.map((zone) => [zone, zone.replaceAll('_', ' ')])}
              />
            </div>
          </Section>
          <Section title="Money">
            <div className="fields">
              <Field
                label="Currency"
                name="currency"
                hint="Leave it blank to take the one that the data states."
                defaultValue={settings.currency ?? ''}
                {...CURRENCY_CODE}
              />
              <Field
                label="Day on which the books close"
                name="booksClosedDay"
                type="number"
                min="1"
                max="28"
                hint="Before this day, last month is provisional."
                defaultValue={settings.booksClosedDay}
                required
              />
            </div>
            <RateFields rates={settings.rates} />
          </Section>
          <Section title="Reading files">
            <div className="fields">
              <SelectField
                label="Date order"
                name="dateOrder"
                defaultValue={settings.dateOrder ?? ''}
                options={[UNSET, ...CONVENTIONS.dateOrder]}
              />
              <SelectField
                label="Decimal mark"
                name="decimalMark"
                defaultValue={settings.decimalMark ?? ''}
                options={[UNSET, ...CONVENTIONS.decimalMark]}
              />
            </div>
            <Field
              label="Statuses that count as done"
              name="doneStatuses"
              hint="Separated by commas. Used where a Jira export does not say."
              defaultValue={settings.doneStatuses.join(', ')}
            />
            <Choice
              name="timeOff"
              label="Count time off as available hours"
              hint="Utilization then falls when somebody is away."
              defaultChecked={settings.timeOffCountsAsAvailable}
            />
          </Section>
        </div>
      </Form>
      <Mappings mappings={settings.timeMappings} />
    </div>
  );
}
