import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Status } from '../../ui/status.js';
import type { Worded } from '../actions/action-words.js';

type Contact = ItemOf<'GET /api/v1/contacts'>;

function standingOf({ status, confirmed, owes }: Contact): Worded {
  if (status === 'changed') return { tone: 'warning', word: 'Your books have another address' };
  if (confirmed) return { tone: 'good', word: 'Confirmed' };
  return owes ? { tone: 'warning', word: 'Owes money, gets no reminder' } : { tone: 'neutral', word: 'Not confirmed' };
}

export function ContactRow({ contact }: { contact: Contact }): ReactElement {
  const { client, confirmed, suggestions } = contact;
  const { tone, word } = standingOf(contact);
  const confirm = (email: string): Promise<unknown> => api('POST /api/v1/contacts', { body: { client, email } });
  return (
    <li className="item">
      <div>
        <h3>{client}</h3>
        {confirmed && <p className="soft">{confirmed.email}</p>}
        {suggestions.map((email) => (
          <div key={email} className="row soft">
            Suggested: {email}
            <ActionButton action={() => confirm(email)}>
              Confirm <span className="unseen">{email}</span>
            </ActionButton>
          </div>
        ))}
      </div>
      <div className="row">
        <Status tone={tone}>{word}</Status>
        <DialogButton label="Edit" look="quiet" about={`the contact of ${client}`} title={client}>
          {(close) => (
            <Form
              submit="Confirm"
              action={({ text }) => confirm(text('email'))}
              onDone={close}
              others={
                confirmed && (
                  <ActionButton
                    look="danger"
                    action={() => api('DELETE /api/v1/contacts/{id}', { params: { id: confirmed.id } })}
                    onDone={close}
                  >
                    Remove the contact
                  </ActionButton>
                )
              }
            >
              <Field label="Email address" name="email" type="email" defaultValue={confirmed?.email} required />
            </Form>
          )}
        </DialogButton>
      </div>
    </li>
  );
}
