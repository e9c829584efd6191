import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import type { TabProps } from './profile.js';

export function ReadableRepositories({ profile: { id, teamId }, configurable }: TabProps): ReactElement {
  const readable = useApi('GET /api/v1/employees/{id}/repositories', { params: { id } });
  const offered = useApi('GET /api/v1/repositories', { query: { teamId } }).data?.items ?? [];
  const save = ({ all }: Entries): Promise<unknown> =>
    api('PUT /api/v1/employees/{id}/repositories', { params: { id }, body: { repositoryIds: all('repositories') } });
  const choose = (chosen: string[]): ReactElement => (
    <DialogButton label="Choose repositories" title="Choose repositories">
      {(close) => (
        <Form submit="Save" action={save} onDone={close}>
          <fieldset className="documents">
            <legend>Repositories that it may read</legend>
            {offered.map(({ id, name }) => (
              <Choice key={id} name="repositories" value={id} label={name} defaultChecked={chosen.includes(id)} />
            ))}
          </fieldset>
        </Form>
      )}
    </DialogButton>
  );
  return (
    <Loaded query={readable}>
      {({ items }) => (
        <Section
          title="Code"
          lead="The team's repositories that it may search and read."
          actions={configurable && offered.length > 0 && choose(items.map((each) => each.id))}
        >
          {items.length === 0 && (
            <Empty title="It reads no code">
              {offered.length > 0 ? (
                'Give it a repository, and each of its tasks comes with the code that bears on it.'
              ) : (
                <>
                  An owner can connect a repository on <Link href={`/organization/${teamId}`}>the team's page</Link>.
                </>
              )}
            </Empty>
          )}
          <ul className="list" aria-label="Repositories">
            {items.map(({ id, name }) => (
              <li key={id}>
                <Link href={`/code/${teamId}`}>{name}</Link>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </Loaded>
  );
}
