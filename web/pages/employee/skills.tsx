import type { ReactElement } from 'react';
import { listed } from '../../../domain/report/words.js';
import { Markdown } from '../../report/markdown.js';
import { Choice } from '../../ui/choice.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import type { Profile, TabProps } from './profile.js';
import { VersionForm } from './version-form.js';

export function SkillChoices({ skills }: Pick<Profile, 'skills'>): ReactElement {
  return (
    <fieldset>
      <legend>Skills</legend>
      {skills.map(({ id, name, description, on }) => (
        <Choice key={id} name="skills" value={id} label={name} hint={description} defaultChecked={on} />
      ))}
    </fieldset>
  );
}

export function Skills({ profile, configurable }: TabProps): ReactElement {
  const edit = configurable && (
    <DialogButton label="Choose skills" title="Choose skills" shape="wide-modal">
      {(close) => (
        <VersionForm profile={profile} editsOf={({ all }) => ({ skills: all('skills') })} onDone={close}>
          <SkillChoices skills={profile.skills} />
        </VersionForm>
      )}
    </DialogButton>
  );
  return (
    <Section
      title="Skills"
      lead="For each task, it is given the skills that are on and match the task's type."
      actions={edit}
    >
      <ul className="list skills" aria-label="Skills">
        {profile.skills.map(({ id, name, version, description, inputs, body, on }) => (
          <li key={id} className="item">
            <div>
              <strong>{name}</strong>
              <p>{description}</p>
              <small>
                For {listed(inputs)} tasks · Version {version}
              </small>
            </div>
            <Status tone={on ? 'good' : 'neutral'}>{on ? 'On' : 'Off'}</Status>
            <DialogButton label="Read" about={name} look="quiet" title={name} shape="drawer">
              {() => <Markdown text={body} />}
            </DialogButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
