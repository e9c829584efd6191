import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { listed } from '../../../domain/report/words.js';
import { TypedText } from '../../report/typed-text.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { employeePath } from '../organization/chart.js';
import { Problems } from './refusal.js';
import { type Detail, headOf, usedFor } from './skill-words.js';

export function SkillOverview({ skill }: { skill: Detail }): ReactElement {
  const { description, body, roles, outputs, users, files, version } = skill;
  const head = headOf(skill);
  if (version === null)
    return <Empty title="No version is in use">The changelog says what became of each, and can bring one back.</Empty>;
  return (
    <div className="columns">
      <Section title="What it does" lead={description}>
        {outputs.length > 0 && <p className="soft">It gives: {listed(outputs)}.</p>}
        {body && (
          <div className="card">
            <TypedText text={body} />
          </div>
        )}
        {head?.status === 'live' && head.warnings.length > 0 && (
          <Notice tone="warning" title="It loads, with these remarks">
            <Problems problems={head.warnings} />
          </Notice>
        )}
      </Section>
      <div className="stack loose">
        <Section
          title="Who uses it"
          lead={`${usedFor(skill)}.${roles.length > 0 ? ` It suits the roles ${listed(roles.map((role) => role.replaceAll('-', ' ')))}.` : ''}`}
        >
          {users.length === 0 && <p className="soft">Nobody yet. Switch it on under Skills, on an employee's page.</p>}
          <ul className="list" aria-label="Who uses it">
            {users.map((user) => (
              <li key={user.id}>
                <Link href={employeePath(user, '/skills')}>{user.name}</Link>
              </li>
            ))}
          </ul>
        </Section>
        {body && (
          <Section title="Files">
            <ul className="list" aria-label="Files">
              {Object.keys(files)
                .sort()
                .map((file) => (
                  <li key={file} className="item">
                    <span className="file-name">{file}</span>
                    <DialogButton label="Read" about={file} look="quiet" title={file} shape="drawer">
                      {() => <pre className="source">{files[file]}</pre>}
                    </DialogButton>
                  </li>
                ))}
            </ul>
          </Section>
        )}
      </div>
    </div>
  );
}
