import type { ReactElement } from 'react';
import { api, enterOrganization } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { ROLES } from '../people/roles.js';
import { Entrance } from './entrance.js';
import { NewPasswordField } from './new-password-field.js';
import { OneTimeLink } from './one-time-link.js';

async function accept(token: string, { text }: Entries): Promise<never> {
  const body = { token, name: text('name') || undefined, password: text('password') };
  return enterOrganization((await api('POST /api/v1/auth/invitation', { body })).organization);
}

export function InvitePage(): ReactElement {
  return (
    <OneTimeLink kind="invitation">
      {(token, { email, hasAccount, invitation }) => (
        <Entrance
          title={`Join ${invitation?.organization}`}
          lead={
            invitation && `You are invited as ${ROLES[invitation.role].title.toLowerCase()} of ${invitation.scope}.`
          }
        >
          <Form submit="Accept invitation" action={(entries) => accept(token, entries)}>
            <Field label="Email" value={email ?? ''} autoComplete="username" readOnly />
            {hasAccount ? (
              <Field
                label="Your present password"
                name="password"
                type="password"
                autoComplete="current-password"
                required
              />
            ) : (
              <>
                <Field label="Your name" name="name" autoComplete="name" required />
                <NewPasswordField />
              </>
            )}
          </Form>
        </Entrance>
      )}
    </OneTimeLink>
  );
}
