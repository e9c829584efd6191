import { type ReactElement, useState } from 'react';
import { capitalized } from '../../../domain/report/words.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';
import { PERIOD_HINT, PeriodField } from '../../ui/period-field.js';
import { SelectField } from '../../ui/select-field.js';
import type { Profile } from '../employee/profile.js';
import { DAYS } from '../employee/schedule-form.js';
import { VersionForm } from '../employee/version-form.js';
import { RouteFields, routesFrom } from './route-fields.js';
import type { Settings } from './routes.js';

function settingsFrom(entries: Entries, before: Settings): Settings {
  const { text } = entries;
  const number = (name: string): number => Number(text(name));
  return {
    ...before,
    trainingDays: number('trainingDays'),
    approvals: {
      remindAfter: text('remindAfter'),
      escalateAfter: text('escalateAfter'),
      expireAfter: text('expireAfter'),
    },
    errorBudget: { errors: number('errors'), within: text('within') },
    outputDeadline: text('outputDeadline'),
    routes: routesFrom(entries, before.routes),
    digestDay: DAYS.find((day) => day === text('digestDay')) ?? null,
    allClear: text('allClear') !== '',
    reminders: text('reminders')
      ? { afterDays: number('afterDays'), minimum: number('minimum'), quietDays: number('quietDays') }
      : null,
  };
}

export function SettingsForm({ profile, onDone }: { profile: Profile; onDone(): void }): ReactElement {
  const { trainingDays, approvals, errorBudget, outputDeadline, routes, digestDay, allClear, reminders } =
    profile.autonomy;
  const [reminds, setReminds] = useState(reminders !== null);
  const count = { type: 'number', min: 1, required: true };
  return (
    <VersionForm
      profile={profile}
      editsOf={(entries) => ({ autonomy: settingsFrom(entries, profile.autonomy) })}
      onDone={onDone}
    >
      <p className="soft">{PERIOD_HINT}</p>
      <div className="fields">
        <PeriodField label="Remind the approver after" name="remindAfter" defaultValue={approvals.remindAfter} />
        <PeriodField label="Ask the next approver after" name="escalateAfter" defaultValue={approvals.escalateAfter} />
        <PeriodField label="Expire a draft after" name="expireAfter" defaultValue={approvals.expireAfter} />
        <Field {...count} label="Days of training" name="trainingDays" min={0} defaultValue={trainingDays} />
        <Field {...count} label="Errors that spend its budget" name="errors" defaultValue={errorBudget.errors} />
        <PeriodField label="Count errors over" name="within" defaultValue={errorBudget.within} />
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
    </VersionForm>
  );
}
