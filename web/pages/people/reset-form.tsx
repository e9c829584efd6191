import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { Form } from '../../ui/form.js';
import { type IssuedLink, LinkToSend } from './link-to-send.js';
import type { Person } from './roles.js';

export function ResetForm({ person: { id, name } }: { person: Person }): ReactElement {
  const [link, setLink] = useState<IssuedLink>();
  if (link) return <LinkToSend link={link} />;
  return (
    <Form
      submit="Create reset link"
      action={() => api('POST /api/v1/people/{id}/reset-link', { params: { id } })}
      onDone={setLink}
    >
      <p>Whoever has the link can choose a new password for {name}. The old one works until then.</p>
    </Form>
  );
}
