import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Run } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Section } from '../../ui/section.js';
import { RunStatus } from './run-status.js';
import { runPath } from './run-words.js';

export function Revisions({ revisions, shown }: { revisions: Run[]; shown: number }): ReactElement {
  const { timeZone } = useSession();
  return (
    <Section title="Revisions" lead="Running a day again adds one, and keeps the others.">
      <ul className="list">
        {revisions.map(({ id, revision, status, requestedAt }) => (
          <li key={revision} className="row apart">
            <div>
              {revision === shown ? (
                <strong>Revision {revision}, shown here</strong>
              ) : (
                <Link href={runPath({ id, revision })}>Revision {revision}</Link>
              )}
              <p className="soft">{formatInstant(requestedAt, timeZone)}</p>
            </div>
            <RunStatus status={status} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
