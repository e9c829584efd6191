import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { Status, type Tone } from '../../ui/status.js';
import { ConnectForm } from './connect-form.js';
import { Readers } from './readers.js';
import type { Connection, SourceType } from './source-fields.js';

const STATES: Record<Connection['status'], [Tone, string]> = {
  ok: ['good', 'Working'],
  passing: ['warning', 'Not answering'],
  refused: ['bad', 'Failing'],
  dead: ['bad', 'Needs reconnecting'],
};

export function SourceCard({ connection, source }: { connection: Connection; source?: SourceType }): ReactElement {
  const { timeZone } = useSession();
  const { name, label, status, message, checkedAt, syncedAt } = connection;
  const [tested, setTested] = useState(false);
  const [tone, state] = STATES[status];
  const params = { name };

  return (
    <section className="card stack connection" aria-label={label}>
      <div className="row apart">
        <h2>{label}</h2>
        <Status tone={tone}>{state}</Status>
      </div>
      {status === 'ok' && !tested ? (
        <p className="soft">{message}</p>
      ) : (
        <Notice tone={tone}>{message.replace(' on the Sources page', '')}</Notice>
      )}
      <dl className="facts">
        <dt>Last read</dt>
        <dd>{syncedAt ? formatInstant(syncedAt, timeZone) : 'Not yet. The next run reads it.'}</dd>
        <dt>Last tried</dt>
        <dd>{formatInstant(checkedAt, timeZone)}</dd>
      </dl>
      <Readers connection={connection} fields={source?.scope ?? []} />
      <div className="row">
        {status !== 'dead' && (
          <ActionButton
            action={() => api('POST /api/v1/sources/connections/{name}/test', { params })}
            onDone={() => setTested(true)}
          >
            Test <span className="unseen">{label}</span>
          </ActionButton>
        )}
        {source && (
          <DialogButton
            label="Reconnect"
            about={label}
            look={status === 'dead' ? 'primary' : undefined}
            title={`Reconnect ${label}`}
          >
            {(close) => <ConnectForm source={source} connection={connection} onDone={close} />}
          </DialogButton>
        )}
        <DialogButton label="Disconnect" about={label} look="quiet" title={`Disconnect ${label}?`}>
          {(close) => (
            <Form
              submit="Disconnect"
              danger
              action={() => api('DELETE /api/v1/sources/connections/{name}', { params })}
              onDone={close}
            >
              <p>
                Cadre forgets its credential, and no employee reads it any more. Earlier runs keep what they read. To
                make the credential itself worthless, revoke it in {source?.label ?? label}.
              </p>
            </Form>
          )}
        </DialogButton>
      </div>
    </section>
  );
}
