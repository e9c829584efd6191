import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../domain/report/words.js';
import { codePath } from '../../../domain/search/citation.js';
import { Recalled } from '../memory/recalled.js';
import type { Action } from './action-words.js';

type Traced = NonNullable<Action['trace']>;

const CAUSES: Record<Traced['cause'], string> = {
  assigned: 'The task was assigned to it.',
  handoff: 'Another team handed the task off.',
  mention: 'A comment named it.',
  answered: 'Its question was answered.',
  sent_back: 'Its last draft was sent back.',
  chat: 'Somebody asked it.',
};

/** What an employee was given to work with, and what it means to do. */
export function Trace({ trace, intent }: { trace: Traced; intent?: string | null }): ReactElement {
  const { cause, skills, context, memory, leftOut, tokens } = trace;
  return (
    <div className="trace">
      <section>
        <h3>Why it ran</h3>
        <p className="soft">{CAUSES[cause]}</p>
      </section>
      <section>
        <h3>Skills that fired</h3>
        {skills.length === 0 && <p className="soft">None matched the task.</p>}
        <ul>
          {skills.map(({ id, name, version, commit, why }) => (
            <li key={id}>
              {name} <span className="soft">{commit ? `${version}, commit ${commit.slice(0, 7)}` : version}</span>
              <small>{why}</small>
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h3>Context</h3>
        <ul>
          {context.map(({ label, citation, tokens }, index) => (
            <li key={index} className="row apart">
              {citation ? (
                <Link className="file-text" href={codePath(citation)}>
                  {label}
                </Link>
              ) : (
                <span>{label}</span>
              )}
              <small className="nowrap">{counted(tokens, 'token')}</small>
            </li>
          ))}
        </ul>
        <small>
          With the skills and memory, {tokens.used.toLocaleString('en-US')} of a budget of{' '}
          {counted(tokens.budget, 'token')}.{leftOut.length > 0 && ` Left out to fit: ${leftOut.join('; ')}.`}
        </small>
      </section>
      <section>
        <h3>Team memory</h3>
        <Recalled memory={memory} />
      </section>
      {intent && (
        <section>
          <h3>Intended action</h3>
          <p className="soft">{intent}</p>
        </section>
      )}
    </div>
  );
}
