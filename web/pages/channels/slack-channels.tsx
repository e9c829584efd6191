import type { ReactElement } from 'react';
import { api, type ReplyOf } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { SelectField } from '../../ui/select-field.js';

function ClearForm({ onDone }: { onDone(): void }): ReactElement {
  const { employees } = useSession();
  const clear = ({ text }: Entries): Promise<unknown> =>
    api('POST /api/v1/slack/channels', { body: { channel: text('channel'), employeeId: text('employeeId') || null } });
  return (
    <Form submit="Clear it" action={clear} onDone={onDone}>
      <p>Answers there show cash, debts and each person's figures to all who can read the channel, its guests too.</p>
      <Field
        label="Channel id"
        name="channel"
        hint="In Slack, at the foot of the channel's details. Such as C0123456789."
        required
      />
      {employees.length > 1 && (
        <SelectField
          label="Who answers"
          name="employeeId"
          hint="Unless a message begins with another's name."
          options={employees.map(({ id, name }) => [id, name])}
        />
      )}
    </Form>
  );
}

export function SlackChannels({ channels }: Pick<ReplyOf<'GET /api/v1/slack'>, 'channels'>): ReactElement {
  const { employees } = useSession();
  const add = (
    <DialogButton label="Clear a channel" title="Clear a channel for financial data">
      {(close) => <ClearForm onDone={close} />}
    </DialogButton>
  );
  return (
    <Section
      title="Cleared channels"
      lead="Any full member of your workspace is answered in these. Elsewhere only linked people are, and in private."
      actions={add}
    >
      <ul className="list">
        {channels.length === 0 && <li className="soft">None yet. Clear one whose members may all see the figures.</li>}
        {channels.map(({ channel, name, employeeId, origin }) => {
          const title = name ? `#${name}` : channel;
          const employee = employees.find(({ id }) => id === employeeId);
          return (
            <li key={channel} className="item">
              <span>
                {title} {employee && <small>{employee.name} answers</small>}
                {origin === 'environment' && <small>From the server's environment</small>}
              </span>
              {origin === 'portal' && (
                <ActionButton
                  look="quiet"
                  action={() => api('DELETE /api/v1/slack/channels/{channel}', { params: { channel } })}
                >
                  Remove <span className="unseen">{title}</span>
                </ActionButton>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
