import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { formatDay, formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import type { Action } from '../actions/action-words.js';
import { runPath } from '../runs/run-words.js';

export function WhyHeld({
  action: { verdicts, expiresAt, employee, run, date, task },
}: {
  action: Action;
}): ReactElement {
  const { timeZone } = useSession();
  return (
    <>
      <section>
        <h3>Why it was held</h3>
        <p className="soft">{verdicts.at(-1)?.reasons.join(' ')}</p>
      </section>
      {expiresAt && (
        <section>
          <h3>If nobody decides</h3>
          <p className="soft">
            It expires{task ? '' : ' unsent'} on {formatInstant(expiresAt, timeZone)}.
          </p>
        </section>
      )}
      <p className="soft">
        Drafted by {employee.name} in <Link href={runPath(run)}>the run of {formatDay(date, 'short')}</Link>.
      </p>
    </>
  );
}
