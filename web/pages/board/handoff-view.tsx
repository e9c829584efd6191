import type { ReactElement } from 'react';
import { formatInstant } from '../../format/dates.js';
import { TypedText } from '../../report/typed-text.js';
import { useSession } from '../../shell/session.js';
import { Notice } from '../../ui/notice.js';
import type { Handoff } from '../tasks/task-words.js';

export function HandoffView({ handoff, folded }: { handoff: Handoff; folded?: boolean }): ReactElement {
  const { timeZone } = useSession();
  const { status, reason, from, to, source, sourceBody, creates, createdAt } = handoff;
  const text = (
    <div className="card">
      <TypedText text={sourceBody} />
    </div>
  );
  return (
    <>
      <p className="soft">
        {from.name} finished this {source.type} on {formatInstant(createdAt, timeZone)}. Accepting it puts a {creates}{' '}
        task on the board of {to.name}.
      </p>
      {status === 'stopped' && (
        <Notice tone="warning" title="Cadre stopped this handoff">
          {reason}
        </Notice>
      )}
      {sourceBody && !folded && text}
      {sourceBody && folded && (
        <details>
          <summary>Its description</summary>
          {text}
        </details>
      )}
    </>
  );
}
