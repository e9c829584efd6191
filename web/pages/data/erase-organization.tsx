import type { ReactElement } from 'react';
import { phraseFor } from '../../../domain/care/erasure.js';
import { api, enterOrganization } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';

export function EraseOrganization(): ReactElement | null {
  const { organization } = useSession();
  if (!organization) return null;
  const { name, slug } = organization;

  async function erase(confirm: string): Promise<never> {
    await api('POST /api/v1/data/erasure', { body: { confirm } });
    return enterOrganization('');
  }

  return (
    <Section title="Erase the organization" lead="Turn on the kill switch first, and take an export if you want one.">
      <div className="row">
        <DialogButton label="Erase the organization" title={`Erase ${name}?`}>
          {() => (
            <Form danger submit="Erase for good" action={({ text }) => erase(text('confirm'))}>
              <p>
                Its employees, runs, tasks, files, skills and audit log go, and so do the accounts of people who belong
                to no other organization. This cannot be undone.
              </p>
              <Field label={`To confirm, type: ${phraseFor(slug)}`} name="confirm" autoComplete="off" required />
            </Form>
          )}
        </DialogButton>
      </div>
    </Section>
  );
}
