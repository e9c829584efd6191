import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { TypedText } from '../../report/typed-text.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { SkillChoices } from '../skills/skill-choices.js';
import { skillPath, usedFor } from '../skills/skill-words.js';
import type { TabProps } from './profile.js';
import { VersionForm } from './version-form.js';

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
      lead="For each task or question, it is given the skills that are on and match it."
      actions={edit}
    >
      {profile.skills.length === 0 && <p className="soft">It has none yet. Choose some from the library.</p>}
      <ul className="list skills" aria-label="Skills">
        {profile.skills.map(({ id, name, version, description, inputs, body, on, withheld }) => (
          <li key={id} className="item">
            <div>
              <Link href={skillPath(id)}>
                <strong>{name}</strong>
              </Link>
              <p>{description}</p>
              <small>
                {usedFor({ inputs })} · Version {version}
              </small>
              {on && withheld && <small>{withheld}</small>}
            </div>
            {on && withheld ? (
              <Status tone="warning">Not used</Status>
            ) : (
              <Status tone={on ? 'good' : 'neutral'}>{on ? 'On' : 'Off'}</Status>
            )}
            <DialogButton label="Read" about={name} look="quiet" title={name} shape="drawer">
              {() => <TypedText text={body} />}
            </DialogButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
