import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { type IssuedLink, LinkToSend } from './link-to-send.js';
import { chosenRole, RoleFields } from './role-fields.js';
import type { RoleScope } from './roles.js';

export function InviteForm({ scopes }: { scopes: RoleScope[] }): ReactElement {
  const [link, setLink] = useState<IssuedLink>();
  if (link) return <LinkToSend link={link} />;
  return (
    <Form
      submit="Create invitation"
      action={(entries) =>
        api('POST /api/v1/invitations', { body: { email: entries.text('email'), ...chosenRole(entries) } })
      }
      onDone={setLink}
    >
      <Field label="Email" name="email" type="email" autoComplete="off" required />
      <RoleFields scopes={scopes} />
    </Form>
  );
}
