import { type ReactElement, useState } from 'react';
import { capitalized } from '../../../domain/report/words.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import { PeriodField } from '../../ui/period-field.js';
import { SelectField } from '../../ui/select-field.js';
import { DAYS } from '../employee/schedule-form.js';
import { RouteFields } from './route-fields.js';
import type { Settings } from './routes.js';

/** The settings that only an employee with a daily run has. */
export function AnalystFields({ settings }: { settings: Settings }): ReactElement {
  const { outputDeadline, routes, digestDay, allClear, reminders } = settings;
  const [reminds, setReminds] = useState(reminders !== null);
  const count = { type: 'number', min: 1, required: true };
  return (
    <>
      <div className="fields">
        <PeriodField label="Alert when a brief is late by" name="outputDeadline" defaultValue={outputDeadline} />
        <SelectField
          label="Weekly digest"
          name="digestDay"
          defaultValue={digestDay ?? ''}
          options={[['', 'None'], ...DAYS.map((day) => [day, capitalized(day)] as const)]}
        />
      </div>
      <div>
        <Choice
          label="Send an all-clear"
          hint="One line on a day when nothing has changed."
          name="allClear"
          defaultChecked={allClear}
        />
        <Choice
          label="Draft payment reminders"
          hint="One for each late client with a confirmed billing contact."
          name="reminders"
          checked={reminds}
          onChange={({ target }) => setReminds(target.checked)}
        />
      </div>
      {reminds && (
        <div className="fields">
          <Field {...count} label="Days past due, at least" name="afterDays" defaultValue={reminders?.afterDays} />
          <Field
            {...count}
            label="Amount owed, at least"
            name="minimum"
            min={0}
            step="any"
            defaultValue={reminders?.minimum}
          />
          <Field {...count} label="Days between reminders" name="quietDays" defaultValue={reminders?.quietDays} />
        </div>
      )}
      <RouteFields routes={routes} />
    </>
  );
}
