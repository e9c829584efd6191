import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { ResetForm } from './reset-form.js';
import { RoleForm } from './role-form.js';
import { type Person, ROLES, type RoleScope, scopeTitle } from './roles.js';

export function PersonRow({ person, scopes }: { person: Person; scopes: RoleScope[] }): ReactElement {
  const session = useSession();
  const { id, name, email, platformAdmin, memberships } = person;
  const managed = can(session, 'accounts.manage') && id !== session.user.id;
  return (
    <tr>
      <th scope="row">
        <strong>{name}</strong> {id === session.user.id && <span className="badge neutral">You</span>}
        <small>{email ?? 'Acts through API tokens alone'}</small>
      </th>
      <td>
        {memberships.map(({ id, role, scope }) => (
          <div key={id}>
            {ROLES[role].title} <span className="soft">· {scopeTitle(scope)}</span>
          </div>
        ))}
        {platformAdmin && <small>Platform admin</small>}
      </td>
      <td>
        <div className="row">
          <DialogButton look="quiet" label="Change role" about={`of ${name}`} title={`Roles of ${name}`}>
            {(close) => <RoleForm person={person} scopes={scopes} onDone={close} />}
          </DialogButton>
          {managed && email && (
            <DialogButton
              look="quiet"
              label="Reset password"
              about={`of ${name}`}
              title={`Reset the password of ${name}`}
            >
              {() => <ResetForm person={person} />}
            </DialogButton>
          )}
          {managed && (
            <DialogButton look="quiet" label="Remove" about={name} title={`Remove ${name}?`}>
              {(close) => (
                <Form
                  danger
                  submit="Remove"
                  action={() => api('DELETE /api/v1/people/{id}', { params: { id } })}
                  onDone={close}
                >
                  <p>
                    They lose every role here, and their sessions and API tokens end. The audit log keeps what they did.
                  </p>
                </Form>
              )}
            </DialogButton>
          )}
        </div>
      </td>
    </tr>
  );
}
