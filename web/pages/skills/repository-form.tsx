import { type ReactElement, useState } from 'react';
import { api, type ReplyOf } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { SelectField } from '../../ui/select-field.js';

export type Repository = ReplyOf<'GET /api/v1/skill-repository'>;

export const HOSTS: Record<Repository['host'], string> = {
  embedded: 'Embedded in Cadre',
  github: 'GitHub',
  gitlab: 'GitLab',
  azure: 'Azure DevOps',
  gitea: 'Gitea',
};

export function RepositoryForm({ repository, onDone }: { repository: Repository; onDone(): void }): ReactElement {
  const present = repository.host === 'embedded' ? '' : (repository.url ?? '');
  const [host, setHost] = useState(repository.host);
  const [url, setUrl] = useState(present);
  const moves = (host === 'embedded' ? '' : url.trim()) !== present;
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PUT /api/v1/skill-repository', {
      body:
        host === 'embedded'
          ? { host }
          : {
              ...{ host, url: url.trim(), branch: text('branch'), folder: text('folder') },
              token: text('token') || undefined,
              username: text('username') || undefined,
            },
    });
  const kept =
    repository.hasToken && !moves
      ? 'Leave it empty to keep the stored one.'
      : 'It is stored encrypted, and never shown again.';
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <SelectField
        label="Host"
        value={host}
        options={Object.entries(HOSTS)}
        onChange={({ target }) => setHost(target.value as Repository['host'])}
      />
      {host !== 'embedded' && (
        <>
          <Field
            label="Address"
            type="url"
            placeholder="https://git.example.com/team/skills.git"
            value={url}
            onChange={({ target }) => setUrl(target.value)}
            required
          />
          <div className="fields">
            <Field label="Branch" name="branch" defaultValue={repository.branch} autoCapitalize="none" required />
            <Field label="Folder" name="folder" defaultValue={repository.folder} placeholder="The whole repository" />
          </div>
          <Field
            label="Access token"
            name="token"
            type="password"
            autoComplete="new-password"
            hint={`To publish from the studio, it must be allowed to push. ${kept}`}
          />
          <Field label="User name" name="username" autoComplete="off" hint="Only if the token needs one." />
        </>
      )}
      {moves && repository.skills.length > 0 && (
        <Notice tone="warning">
          Nothing is copied. Skills that the new repository lacks go out of use, so push them there first.
        </Notice>
      )}
    </Form>
  );
}
