import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { type ItemOf, useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import type { Profile, TabProps } from './profile.js';

type Document = ItemOf<'GET /api/v1/employees/{id}/documents'>;

/** What is chosen stays listed, even when it is too old to be among the team's newest. */
export function DocumentChoices({ documents, chosen }: { documents: Document[]; chosen: Document[] }): ReactElement {
  const all = [...chosen, ...documents.filter(({ id }) => !chosen.some((each) => each.id === id))];
  return (
    <fieldset className="documents">
      <legend>Documents that it may read</legend>
      {all.length === 0 && <p className="soft">The team has no files yet. They are added on the Files page.</p>}
      {all.map(({ id, name }, index) => (
        <Choice key={id} name="documents" value={id} label={name} defaultChecked={index < chosen.length} />
      ))}
    </fieldset>
  );
}

function DocumentForm({
  profile,
  chosen,
  onDone,
}: {
  profile: Profile;
  chosen: Document[];
  onDone(): void;
}): ReactElement {
  const save = ({ all }: Entries): Promise<unknown> =>
    api('PUT /api/v1/employees/{id}/documents', {
      params: { id: profile.id },
      body: { documentIds: all('documents') },
    });
  return (
    <Loaded query={useApi('GET /api/v1/teams/{id}/choices', { params: { id: profile.teamId } })}>
      {({ documents }) => (
        <Form submit="Save" action={save} onDone={onDone}>
          <DocumentChoices documents={documents} chosen={chosen} />
        </Form>
      )}
    </Loaded>
  );
}

export function Documents({ profile, configurable }: TabProps): ReactElement {
  const query = useApi('GET /api/v1/employees/{id}/documents', { params: { id: profile.id } });
  const actions = (chosen: Document[]): ReactElement => (
    <>
      <Link className="button quiet" href={`/files?${new URLSearchParams({ employee: profile.slug })}`}>
        The team's files
      </Link>
      {configurable && (
        <DialogButton label="Choose documents" title="Choose documents">
          {(close) => <DocumentForm profile={profile} chosen={chosen} onDone={close} />}
        </DialogButton>
      )}
    </>
  );
  return (
    <Loaded query={query}>
      {({ items }) => (
        <Section
          title="Documents"
          lead="The team's files that it may read when it works on a task."
          actions={actions(items)}
        >
          {items.length === 0 && (
            <Empty title="It has no documents">
              Give it what a new colleague would read first, such as a product brief or a style guide.
            </Empty>
          )}
          <ul className="list" aria-label="Documents">
            {items.map(({ id, name }) => (
              <li key={id}>
                <Link href={`/files/${id}`}>{name}</Link>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </Loaded>
  );
}
