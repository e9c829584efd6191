import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Action } from '../actions/action-words.js';
import { taskPath } from '../tasks/task-words.js';
import { entityPath } from './knowledge-words.js';

type Memory = NonNullable<Action['trace']>['memory'];

const KINDS = {
  recent: 'Recent feedback',
  similar: 'Feedback on a similar task',
  example: 'An example from a similar task',
  knowledge: "The team's knowledge",
};

/** What a run read of its team's memory, in the words that it had then. */
export function Recalled({ memory }: { memory: Memory }): ReactElement {
  if (memory.length === 0) return <p className="soft">It read none.</p>;
  return (
    <ul>
      {memory.map(({ id, text, kind = 'recent', taskId, entityId }) => {
        const href = entityId ? entityPath(entityId) : taskId && taskPath(taskId);
        const [headline, ...rest] = text.split('\n');
        return (
          <li key={kind + id}>
            {kind === 'example' ? (
              <details>
                <summary>{headline}</summary>
                <p className="soft letter">{rest.join('\n')}</p>
              </details>
            ) : (
              <p className="soft letter">{text}</p>
            )}
            <small>{href ? <Link href={href}>{KINDS[kind]}</Link> : KINDS[kind]}</small>
          </li>
        );
      })}
    </ul>
  );
}
