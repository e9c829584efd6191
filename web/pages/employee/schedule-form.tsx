import type { ReactElement } from 'react';
import type { Schedule } from '../../../domain/employee/config.js';
import { capitalized } from '../../../domain/report/words.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import type { Profile } from './profile.js';
import { VersionForm } from './version-form.js';

/** The schema's own list would bring its validator into the bundle. */
export const DAYS: Schedule['days'] = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

export function ScheduleForm({ profile, onDone }: { profile: Profile; onDone(): void }): ReactElement {
  const { schedule, timeZone } = profile;
  return (
    <VersionForm
      profile={profile}
      editsOf={({ text, all }) => ({ schedule: { time: text('time'), days: all('day') as Schedule['days'] } })}
      onDone={onDone}
    >
      <Field label="Time" name="time" type="time" hint={`In ${timeZone}.`} defaultValue={schedule.time} required />
      <fieldset>
        <legend>Days</legend>
        <div className="choices">
          {DAYS.map((day) => (
            <Choice
              key={day}
              name="day"
              value={day}
              label={capitalized(day)}
              defaultChecked={schedule.days.includes(day)}
            />
          ))}
        </div>
      </fieldset>
    </VersionForm>
  );
}
