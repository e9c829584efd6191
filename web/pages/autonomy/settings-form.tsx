import type { ReactElement } from 'react';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';
import { PERIOD_HINT, PeriodField } from '../../ui/period-field.js';
import type { Profile } from '../employee/profile.js';
import { DAYS } from '../employee/schedule-form.js';
import { VersionForm } from '../employee/version-form.js';
import { AnalystFields } from './analyst-fields.js';
import { routesFrom } from './route-fields.js';
import type { Settings } from './routes.js';

function settingsFrom(entries: Entries, { autonomy: before, analyzes }: Profile): Settings {
  const { text } = entries;
  const number = (name: string): number => Number(text(name));
  const timers = {
    ...before,
    trainingDays: number('trainingDays'),
    approvals: {
      remindAfter: text('remindAfter'),
      escalateAfter: text('escalateAfter'),
      expireAfter: text('expireAfter'),
    },
    errorBudget: { errors: number('errors'), within: text('within') },
  };
  if (!analyzes) return timers;
  return {
    ...timers,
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
  const { trainingDays, approvals, errorBudget } = profile.autonomy;
  const count = { type: 'number', min: 1, required: true };
  return (
    <VersionForm
      profile={profile}
      editsOf={(entries) => ({ autonomy: settingsFrom(entries, profile) })}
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
      </div>
      {profile.analyzes && <AnalystFields settings={profile.autonomy} />}
    </VersionForm>
  );
}
