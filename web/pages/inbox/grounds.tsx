import type { ReactElement } from 'react';
import type { Action } from '../actions/action-words.js';
import { Evidence } from '../actions/evidence.js';
import { Trace } from '../actions/trace.js';
import { WhyHeld } from './why-held.js';

/** What stands beside a held draft: the trace of work on a task, or the figures behind a message. */
export function Grounds({ action }: { action: Action }): ReactElement {
  return (
    <div className="stack grounds">
      {action.trace && (
        <details open>
          <summary>The trace</summary>
          <Trace trace={action.trace} intent={action.intent} />
        </details>
      )}
      {!action.task && <Evidence action={action} level={3} />}
      <WhyHeld action={action} />
    </div>
  );
}
