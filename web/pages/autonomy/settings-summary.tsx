import { Fragment, type ReactElement } from 'react';
import { capitalized, counted, listed } from '../../../domain/report/words.js';
import { periodInWords } from '../../format/period.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Section } from '../../ui/section.js';
import type { TabProps } from '../employee/profile.js';
import { ROUTED, routeInWords } from './routes.js';
import { SettingsForm } from './settings-form.js';

function factsOf(facts: [string, string][]): ReactElement {
  return (
    <dl className="facts card">
      {facts.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function SettingsSummary({ profile, configurable }: TabProps): ReactElement {
  const { approvals, digestDay, allClear, reminders, routes, outputDeadline } = profile.autonomy;
  const [remind, escalate, expire] = [approvals.remindAfter, approvals.escalateAfter, approvals.expireAfter].map(
    periodInWords,
  );
  const title = profile.analyzes ? 'Timers and routes' : 'Timers';
  const edit = configurable && (
    <DialogButton label="Edit" about={title.toLowerCase()} title={title} shape="wide-modal">
      {(close) => <SettingsForm profile={profile} onDone={close} />}
    </DialogButton>
  );
  const reminding = reminders
    ? `From ${counted(reminders.afterDays, 'day')} past due, and ${counted(reminders.quietDays, 'day')} apart`
    : 'None';
  const timers: [string, string][] = [
    ['Approvals', `Remind after ${remind}, escalate after ${escalate}`],
    ['Drafts', `Expire after ${expire}`],
  ];
  if (!profile.analyzes)
    return (
      <Section title={title} actions={edit}>
        {factsOf(timers)}
      </Section>
    );
  return (
    <Section title={title} actions={edit}>
      <div className="pair">
        {factsOf([
          ...timers,
          ['Late brief', `Alert after ${periodInWords(outputDeadline)}`],
          ['Digest', digestDay ? `Every ${capitalized(digestDay)}` : 'None'],
          ['All-clear', allClear ? 'On a day when nothing has changed' : 'None'],
          ['Reminders', reminding],
        ])}
        {factsOf(ROUTED.map(([key, title]) => [title, listed(routes[key].map(routeInWords)) || 'The portal only']))}
      </div>
    </Section>
  );
}
