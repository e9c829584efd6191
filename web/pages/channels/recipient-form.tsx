import { type ReactElement, useState } from 'react';
import type { Audience, OutsideChannel } from '../../../domain/audiences.js';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';

interface Props {
  audience: Audience;
  categories: Record<string, string>;
  onDone(): void;
}

export function RecipientForm({ audience, categories, onDone }: Props): ReactElement {
  const [channel, setChannel] = useState<OutsideChannel>('email');
  const add = ({ text }: Entries): Promise<unknown> =>
    api('POST /api/v1/recipients', {
      body: { audience, channel, address: text('address'), category: text('category') || null },
    });
  return (
    <Form submit="Add" action={add} onDone={onDone}>
      <SelectField
        label="Channel"
        value={channel}
        onChange={({ target }) => setChannel(target.value as OutsideChannel)}
        options={[
          ['email', 'Email'],
          ['slack', 'Slack'],
        ]}
      />
      {channel === 'email' ? (
        <Field label="Email address" name="address" type="email" required />
      ) : (
        <Field
          label="Slack id"
          name="address"
          hint="Of a channel or a member, such as C0123456789. Not its name."
          required
        />
      )}
      {audience === 'lead' && (
        <SelectField
          label="Category"
          name="category"
          hint="A category's own lead gets its flags, in place of a lead for any."
          options={[['', 'Any category'], ...Object.entries(categories)]}
        />
      )}
    </Form>
  );
}
