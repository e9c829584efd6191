import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { ContactRow } from './contact-row.js';

export function Contacts(): ReactElement {
  const contacts = useList('GET /api/v1/contacts', { query: { limit: 200 } });
  const add = (
    <DialogButton label="Add a contact" title="Add a billing contact">
      {(close) => (
        <Form
          submit="Confirm"
          action={({ text }) =>
            api('POST /api/v1/contacts', { body: { client: text('client'), email: text('email') } })
          }
          onDone={close}
        >
          <Field label="Client" name="client" hint="As it is named in your books." required />
          <Field label="Email address" name="email" type="email" required />
        </Form>
      )}
    </DialogButton>
  );
  return (
    <Section
      title="Billing contacts"
      lead="A payment reminder goes only to an address that an owner has confirmed here. An address in your books is only a suggestion."
      actions={add}
    >
      <Loaded query={contacts}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No clients yet">
              They appear once a run has read your receivables or your customer list.
            </Empty>
          ) : (
            <ul className="list">
              {items.map((contact) => (
                <ContactRow key={contact.client} contact={contact} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={contacts} />
    </Section>
  );
}
