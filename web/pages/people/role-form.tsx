import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import { Form } from '../../ui/form.js';
import { chosenRole, RoleFields } from './role-fields.js';
import { type Person, ROLES, type RoleScope, scopeTitle } from './roles.js';

export function RoleForm({
  person,
  scopes,
  onDone,
}: {
  person: Person;
  scopes: RoleScope[];
  onDone(): void;
}): ReactElement {
  return (
    <div className="stack">
      <ul className="list">
        {person.memberships.map(({ id, role, scope }) => (
          <li key={id} className="item">
            <span>
              {ROLES[role].title} <small>{scopeTitle(scope)}</small>
            </span>
            <ActionButton look="quiet" action={() => api('DELETE /api/v1/memberships/{id}', { params: { id } })}>
              Take away
            </ActionButton>
          </li>
        ))}
      </ul>
      <Form
        submit="Save role"
        action={(entries) => api('POST /api/v1/memberships', { body: { userId: person.id, ...chosenRole(entries) } })}
        onDone={onDone}
      >
        <RoleFields scopes={scopes} held={person.memberships} />
      </Form>
    </div>
  );
}
