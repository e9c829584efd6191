import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { RiskForm } from './risk-form.js';
import { SecretFields, secretsIn } from './server-form.js';
import { gistOf, type Server, standingOf } from './tool-words.js';

function placeOf({ address }: Server): string {
  if (!address) return 'Built in';
  if (address.transport === 'stdio') return `The program ${address.command.split('/').at(-1)}`;
  return `At ${new URL(address.url).host}${address.allowPrivate ? ' · Private addresses allowed' : ''}`;
}

function Controls({ server: { id, name }, transport }: { server: Server; transport: string }): ReactElement {
  const { platformAdmin } = useSession().user;
  const params = { id };
  const label = transport === 'stdio' ? 'Replace environment' : 'Replace token';
  return (
    <>
      <ActionButton action={() => api('POST /api/v1/tool-servers/{id}/check', { params })}>
        Check now <span className="unseen">{name}</span>
      </ActionButton>
      {(platformAdmin || transport === 'http') && (
        <DialogButton label={label} title={label} about={name} look="quiet">
          {(close) => (
            <Form
              submit="Save"
              action={async (entries) =>
                api('PUT /api/v1/tool-servers/{id}/secrets', { params, body: secretsIn(entries) })
              }
              onDone={close}
            >
              <SecretFields transport={transport} />
            </Form>
          )}
        </DialogButton>
      )}
      <DialogButton label="Remove" title={`Remove ${name}?`} about={name} look="quiet">
        {(close) => (
          <Form
            submit="Remove"
            danger
            action={() => api('DELETE /api/v1/tool-servers/{id}', { params })}
            onDone={close}
          >
            <p>Every seat loses its tools, and calls that wait for approval become void. Receipts stay.</p>
          </Form>
        )}
      </DialogButton>
    </>
  );
}

export function ServerSection({ server }: { server: Server }): ReactElement {
  const { timeZone } = useSession();
  const { name, address, checkedAt, problem } = server;
  const tools = server.tools.toSorted((a, b) => Number(b.state === 'quarantined') - Number(a.state === 'quarantined'));
  return (
    <Section
      title={name}
      lead={address ? `${placeOf(server)} · Checked ${formatInstant(checkedAt, timeZone)}` : placeOf(server)}
      actions={address && <Controls server={server} transport={address.transport} />}
    >
      {problem && <Notice tone="warning">{problem}</Notice>}
      {tools.length === 0 && <p className="soft">It offers no tools.</p>}
      <ul className="list tools" aria-label={`Tools of ${name}`}>
        {tools.map((tool) => {
          const { tone, word } = standingOf(tool);
          const label = tool.state === 'quarantined' ? 'Read the change' : 'Set risk';
          return (
            <li key={tool.id}>
              <div>
                <strong>{tool.name}</strong>
                <p className="soft">{gistOf(tool)}</p>
                {tool.employees.length > 0 && (
                  <small>Given to {tool.employees.map((each) => each.name).join(', ')}</small>
                )}
              </div>
              <Status tone={tone}>{word}</Status>
              {tool.state !== 'gone' && (
                <DialogButton label={label} about={tool.name} title={tool.name}>
                  {(close) => <RiskForm tool={tool} onDone={close} />}
                </DialogButton>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
