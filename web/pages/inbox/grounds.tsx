import type { ReactElement } from 'react';
import type { Action } from '../actions/action-words.js';
import { Evidence } from '../actions/evidence.js';
import { Trace } from '../actions/trace.js';
import { WhyHeld } from './why-held.js';

/** What stands beside a held draft: the trace of work on a task, or the figures behind a message. */
export function Grounds({ action, edited }: { action: Action; edited: boolean }): ReactElement {
  return (
    <div className="stack grounds">
      {action.trace && (
        <details open>
          <summary>The trace</summary>
          {/* An edit may change what the action does. The draft's own heading follows it. */}
          <Trace trace={action.trace} intent={edited ? null : action.intent} />
        </details>
      )}
      {!action.task && <Evidence action={action} level={3} />}
      <WhyHeld action={action} />
    </div>
  );
}
