import { type ReactElement, useState } from 'react';
import { api, type RequestOf } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { TextArea } from '../../ui/text-area.js';
import { typedLines } from '../../ui/typed-lines.js';

type Secrets = RequestOf<'PUT /api/v1/tool-servers/{id}/secrets'>['body'];

const TRANSPORTS: [string, string][] = [
  ['http', 'At an address (Streamable HTTP)'],
  ['stdio', "A program on Cadre's machine (stdio)"],
];

export function secretsIn({ text }: Entries): Secrets {
  const variables = typedLines(text('env')).map((line) => {
    const [, name, value] = /^(\w+)=(.*)$/.exec(line) ?? [];
    if (!name) throw new Error('Write each variable as NAME=value, on a line of its own.');
    return [name, value];
  });
  return variables.length > 0 ? { env: Object.fromEntries(variables) } : { token: text('token').trim() || undefined };
}

export function SecretFields({ transport }: { transport: string }): ReactElement {
  const kept = 'Stored encrypted, and never shown again.';
  return transport === 'stdio' ? (
    <TextArea label="Environment" name="env" spellCheck={false} hint={`NAME=value, one to a line. ${kept}`} />
  ) : (
    <Field label="Token" name="token" type="password" autoComplete="off" hint={`If the server asks for one. ${kept}`} />
  );
}

export function ServerForm({ onDone }: { onDone(): void }): ReactElement {
  const { platformAdmin } = useSession().user;
  const [transport, setTransport] = useState('http');

  async function add(entries: Entries): Promise<unknown> {
    const { text } = entries;
    const timeoutSeconds = Number(text('timeout'));
    const address =
      transport === 'stdio'
        ? ({ transport, command: text('command').trim(), args: typedLines(text('args')), timeoutSeconds } as const)
        : ({
            transport: 'http',
            url: text('url').trim(),
            allowPrivate: text('private') !== '',
            timeoutSeconds,
          } as const);
    return api('POST /api/v1/tool-servers', { body: { name: text('name'), address, secrets: secretsIn(entries) } });
  }

  return (
    <Form submit="Add" action={add} onDone={onDone}>
      <Field label="Name" name="name" required maxLength={60} />
      {platformAdmin && (
        <SelectField
          label="Where it runs"
          options={TRANSPORTS}
          value={transport}
          onChange={({ target }) => setTransport(target.value)}
        />
      )}
      {transport === 'stdio' ? (
        <>
          <Field
            label="Command"
            name="command"
            required
            hint="It runs with the rights of Cadre's own account, so add only what you trust."
          />
          <TextArea label="Arguments" name="args" spellCheck={false} hint="One to a line, with paths in full." />
        </>
      ) : (
        <Field
          label="Address"
          name="url"
          type="url"
          required
          placeholder="https://mcp.example.com/mcp"
          hint={platformAdmin ? undefined : 'For a private address, or a program, ask a platform admin.'}
        />
      )}
      {platformAdmin && transport === 'http' && (
        <Choice name="private" label="Allow a private address" hint="For a server on your own network." />
      )}
      <SecretFields transport={transport} />
      <Field
        label="Seconds that a call may take"
        name="timeout"
        type="number"
        min={1}
        max={120}
        defaultValue={30}
        required
      />
    </Form>
  );
}
