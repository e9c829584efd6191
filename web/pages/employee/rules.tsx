import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button.js';
import { Expression } from '../../ui/expression.js';
import { PriorityBadge } from '../../ui/priority-badge.js';
import { Section } from '../../ui/section.js';
import { labelsOf, type TabProps } from './profile.js';
import { RuleForm } from './rule-form.js';
import { VersionForm } from './version-form.js';

export function Rules({ profile, configurable }: TabProps): ReactElement {
  const add = configurable && (
    <DialogButton label="Add a rule" title="New rule" shape="wide-modal">
      {(close) => <RuleForm profile={profile} onDone={close} />}
    </DialogButton>
  );
  return (
    <Section title="When it raises a flag" lead="A rule whose KPI has no value raises nothing." actions={add}>
      <ul className="list">
        {Object.entries(profile.rules).map(([key, { title, priority, each, when, next }]) => (
          <li key={key} className="flag">
            <PriorityBadge priority={priority} />
            <div className="item">
              <div>
                <h3>{title}</h3>
                <p>
                  {each ? `For each ${each}, when` : 'When'} <Expression text={when} labelOf={labelsOf(profile)} />.
                </p>
                <p className="soft">Next: {next}</p>
              </div>
              {configurable && (
                <div className="row">
                  <DialogButton label="Edit" about={title} title={`Rule: ${title}`} shape="wide-modal">
                    {(close) => <RuleForm profile={profile} ruleKey={key} onDone={close} />}
                  </DialogButton>
                  <DialogButton
                    look="quiet"
                    label="Remove"
                    about={title}
                    title={`Remove the rule ${title}?`}
                    shape="wide-modal"
                  >
                    {(close) => (
                      <VersionForm profile={profile} editsOf={() => ({ rules: { [key]: null } })} onDone={close}>
                        <p>Later runs no longer raise this flag.</p>
                      </VersionForm>
                    )}
                  </DialogButton>
                </div>
              )}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
