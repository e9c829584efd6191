import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { Status } from '../../ui/status.js';
import { CHANNEL_NAMES } from '../actions/action-words.js';
import { EmailForm, SlackForm } from './connection-forms.js';

export function ConnectionCard({ connection }: { connection: ItemOf<'GET /api/v1/channels'> }): ReactElement {
  const { timeZone } = useSession();
  const { channel, origin, host, from, savedAt } = connection;
  const [tested, setTested] = useState<{ ok: boolean; message: string }>();
  const [name, params, connected] = [CHANNEL_NAMES[channel], { channel }, origin !== 'none'];
  const SetupForm = channel === 'slack' ? SlackForm : EmailForm;

  return (
    <section className="card stack connection">
      <div className="row apart">
        <h2>{name}</h2>
        <Status tone={connected ? 'good' : 'neutral'}>{connected ? 'Set up' : 'Not connected'}</Status>
      </div>
      {connected ? (
        <dl className="facts">
          <dt>Server</dt>
          <dd>{host}</dd>
          {from && <dt>Sender</dt>}
          {from && <dd>{from}</dd>}
          <dt>Origin</dt>
          <dd>{savedAt ? `Saved here on ${formatInstant(savedAt, timeZone)}` : "The server's environment"}</dd>
        </dl>
      ) : (
        <p className="soft">Until it is connected, its messages show in Activity, marked as not sent.</p>
      )}
      {tested && <Notice tone={tested.ok ? 'good' : 'bad'}>{tested.message}</Notice>}
      <div className="row">
        {connected && (
          <ActionButton action={() => api('POST /api/v1/channels/{channel}/test', { params })} onDone={setTested}>
            Test <span className="unseen">{name}</span>
          </ActionButton>
        )}
        <DialogButton
          label={connected ? 'Replace' : 'Connect'}
          about={name}
          look={connected ? undefined : 'primary'}
          title={`Connect ${name}`}
        >
          {(close) => <SetupForm onDone={close} />}
        </DialogButton>
        {origin === 'portal' && (
          <DialogButton label="Remove" about={name} look="quiet" title={`Remove the ${name} connection?`}>
            {(close) => (
              <Form
                submit="Remove"
                danger
                action={() => api('DELETE /api/v1/channels/{channel}', { params })}
                onDone={close}
              >
                <p>
                  Cadre forgets its credentials. If the server's environment names a connection, that applies again.
                </p>
              </Form>
            )}
          </DialogButton>
        )}
      </div>
    </section>
  );
}
