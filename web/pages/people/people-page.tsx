import type { ReactElement } from 'react';
import { useApi, useList } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { ShowMore } from '../../ui/show-more.js';
import { Table } from '../../ui/table.js';
import { Invitations } from './invitations.js';
import { InviteForm } from './invite-form.js';
import { PersonRow } from './person-row.js';

export function PeoplePage(): ReactElement {
  const people = useList('GET /api/v1/people', {});
  const scopes = useApi('GET /api/v1/scopes', {}).data?.items;
  const invite = scopes && (
    <DialogButton look="primary" label="Invite someone" title="Invite someone">
      {() => <InviteForm scopes={scopes} />}
    </DialogButton>
  );
  return (
    <Page
      title="People and roles"
      lead="A role holds for the whole organization, or for one part of it."
      actions={invite}
    >
      <Loaded query={{ ...people, data: scopes && people.data }}>
        {(items) => (
          <Table label="People" className="stacked" columns={['Person', 'Roles', { title: 'Actions', unseen: true }]}>
            {items.map((person) => (
              <PersonRow key={person.id} person={person} scopes={scopes ?? []} />
            ))}
          </Table>
        )}
      </Loaded>
      <ShowMore list={people} />
      <Invitations />
    </Page>
  );
}
