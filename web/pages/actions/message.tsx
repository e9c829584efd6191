import type { ReactElement } from 'react';
import { Markdown } from '../../report/markdown.js';
import { TypedText } from '../../report/typed-text.js';
import type { Action } from './action-words.js';
import { Envelope } from './envelope.js';
import { RunReading } from './run-reading.js';

/** The text that goes out: the approver's, if they edited it. */
export function Message({ action }: { action: Action }): ReactElement {
  const { subject, body } = action.editDistance ? action.payload : action.draft;
  return (
    <Envelope action={action} subject={<strong>{subject}</strong>}>
      <div className={`message-body ${action.format}`}>
        {action.task || action.type === 'tool' ? (
          <TypedText text={body} />
        ) : (
          <RunReading employeeId={action.employee.id} run={action.run}>
            {action.format === 'letter' ? body : <Markdown text={body} />}
          </RunReading>
        )}
      </div>
    </Envelope>
  );
}
