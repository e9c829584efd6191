import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { HOSTS } from '../skills/repository-form.js';

export type Repository = ItemOf<'GET /api/v1/repositories'>;

interface Props {
  teamId: string;
  repository?: Repository;
  onDone(): void;
}

export function RepositoryForm({ teamId, repository, onDone }: Props): ReactElement {
  function save({ text }: Entries): Promise<unknown> {
    const [name, token, username] = ['name', 'token', 'username'].map((field) => text(field).trim() || undefined);
    const body = { name, token, username, branch: text('branch') };
    if (repository) return api('PATCH /api/v1/repositories/{id}', { params: { id: repository.id }, body });
    const host = text('host') as Exclude<Repository['host'], 'embedded'>;
    return api('POST /api/v1/repositories', { body: { ...body, teamId, host, url: text('url').trim() } });
  }
  const kept = repository?.hasToken
    ? 'Leave it empty to keep the stored one.'
    : 'It is stored encrypted, and never shown again.';
  return (
    <Form submit={repository ? 'Save' : 'Connect'} action={save} onDone={onDone}>
      {!repository && (
        <>
          <SelectField
            label="Host"
            name="host"
            options={Object.entries(HOSTS).filter(([host]) => host !== 'embedded')}
          />
          <Field label="Address" name="url" type="url" placeholder="https://git.example.com/team/shop.git" required />
        </>
      )}
      <div className="fields">
        <Field
          label="Main branch"
          name="branch"
          defaultValue={repository?.branch ?? 'main'}
          autoCapitalize="none"
          required
        />
        <Field
          label="Name"
          name="name"
          defaultValue={repository?.name}
          placeholder="From the address"
          autoCapitalize="none"
        />
      </div>
      <Field
        label="Access token"
        name="token"
        type="password"
        autoComplete="new-password"
        hint={`For employees to propose changes, it must be allowed to push, and to write pull requests and issues. ${kept}`}
      />
      <Field label="User name" name="username" autoComplete="off" hint="Only if the token needs one." />
    </Form>
  );
}
