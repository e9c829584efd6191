import type { ReactElement } from 'react';
import { capitalized } from '../../../domain/report/words.js';
import { TypedText } from '../../report/typed-text.js';
import { STATUS_NAMES } from '../tasks/task-words.js';
import type { InboxTask } from './inbox-item.js';

export function TaskSummary({ task: { team, type, status, body } }: { task: InboxTask }): ReactElement {
  return (
    <div className="card stack">
      <small>{`${team.name} · ${capitalized(type)} · ${STATUS_NAMES[status]}`}</small>
      {body ? <TypedText text={body} /> : <p className="soft">The task has no description.</p>}
    </div>
  );
}
