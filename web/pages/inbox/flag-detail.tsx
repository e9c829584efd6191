import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { formatDay } from '../../format/dates.js';
import { Line } from '../../report/line.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Button } from '../../ui/button.js';
import { RunReading } from '../actions/run-reading.js';
import { FlagDialog } from '../flags/flag-dialog.js';
import type { StandingFlag } from '../flags/standing-flags.js';
import { runPath } from '../runs/run-words.js';
import type { DetailProps } from './inbox-item.js';

export function FlagDetail({ flag, gone, onSettled }: DetailProps & { flag: StandingFlag }): ReactElement {
  const { id, teamId, runId, revision, title, message, nextStep, openedOn } = flag;
  const decides = can(useSession(), 'actions.approve', teamId);
  const [editing, setEditing] = useState(false);
  return (
    <>
      <div className="row decisions">
        <Link className="button primary" aria-keyshortcuts="o" href={`${runPath({ id: runId, revision })}#brief`}>
          Open the brief
        </Link>
        {decides && (
          <>
            <Button aria-keyshortcuts="z" disabled={gone} onClick={() => setEditing(true)}>
              Snooze or pass on
            </Button>
            <ActionButton
              aria-keyshortcuts="x"
              disabled={gone}
              action={() => api('PATCH /api/v1/flags/{id}', { params: { id }, body: { assigneeId: null } })}
              onDone={() => onSettled({ text: `Unassigned: ${title}.` })}
            >
              Unassign
            </ActionButton>
          </>
        )}
      </div>
      <div className="card stack">
        <RunReading employeeId={flag.employeeId} run={{ id: runId, revision }}>
          <p>
            <Line text={message} />
          </p>
          <p className="soft">
            Next: <Line text={nextStep} />
          </p>
        </RunReading>
        <small>Raised on {formatDay(openedOn)}. It leaves your inbox when it clears.</small>
      </div>
      {editing && (
        <FlagDialog
          flag={flag}
          onClose={() => setEditing(false)}
          onSaved={() => onSettled({ text: `Saved: ${title}.` })}
        />
      )}
    </>
  );
}
