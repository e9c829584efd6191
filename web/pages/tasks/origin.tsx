import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { Status } from '../../ui/status.js';
import type { Worded } from '../actions/action-words.js';
import { type Handoff, type Task, taskPath } from './task-words.js';

const HANDOFF_WORDS: Record<Handoff['status'], Worded> = {
  emitted: { tone: 'active', word: 'On its way' },
  accepted: { tone: 'active', word: 'On its way' },
  triage: { tone: 'warning', word: 'Waits to be accepted' },
  stopped: { tone: 'bad', word: 'Stopped' },
  declined: { tone: 'neutral', word: 'Declined' },
  received: { tone: 'good', word: 'Received' },
};

/** Where a task came from, and where it was handed on to. */
export function Origin({ task: { provenance, author, createdAt, handoffs, links } }: { task: Task }): ReactElement {
  const session = useSession();
  // The other team's board may be closed to this person.
  const linked = (teamId: string, taskId: string | null, text: string): ReactNode =>
    taskId && can(session, 'outputs.view', teamId) ? <Link href={taskPath(taskId)}>{text}</Link> : text;
  const source = provenance && linked(provenance.sourceTeam.id, provenance.sourceTaskId, `#${provenance.sourceNumber}`);

  return (
    <div className="stack origin">
      {links.length > 0 && (
        <section>
          <h2>Issue and pull requests</h2>
          <ul>
            {links.map(({ url, label, closedAt }) => (
              <li key={url}>
                <p className="row apart">
                  <a href={url} target="_blank" rel="noreferrer">
                    {label}
                  </a>
                  {closedAt && <Status tone="neutral">Closed</Status>}
                </p>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section>
        <h2>Where it came from</h2>
        <p>
          {!provenance && `Written by ${author?.name ?? 'a person'}.`}
          {provenance?.kind === 'handoff' && (
            <>
              Handed off by {provenance.sourceTeam.name} when {source} was done.
            </>
          )}
          {provenance?.kind === 'employee' && (
            <>
              Written by {provenance.employee?.name ?? 'an employee'} while working on {source}.{' '}
              {provenance.actionId && <Link href={`/actions/${provenance.actionId}`}>See the receipt</Link>}
            </>
          )}
        </p>
        <small>{formatInstant(createdAt, session.timeZone)}</small>
      </section>
      {handoffs.length > 0 && (
        <section>
          <h2>Handed off to</h2>
          <ul>
            {handoffs.map(({ id, status, reason, to, taskId }) => (
              <li key={id}>
                <p className="row apart">
                  <span>{linked(to.id, taskId, to.name)}</span>
                  <Status tone={HANDOFF_WORDS[status].tone}>{HANDOFF_WORDS[status].word}</Status>
                </p>
                {reason && <small>{reason}</small>}
              </li>
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
