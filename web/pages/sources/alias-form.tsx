import type { ReactElement } from 'react';
import { SUBJECT_KINDS, type SubjectKind } from '../../../domain/names.js';
import { capitalized } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';

function confirm({ text }: Entries): Promise<unknown> {
  return api('POST /api/v1/aliases', {
    body: { kind: text('kind') as SubjectKind, alias: text('alias'), name: text('name') },
  });
}

export function AliasForm({ onDone }: { onDone(): void }): ReactElement {
  return (
    <Form submit="Confirm alias" action={confirm} onDone={onDone}>
      <SelectField label="Kind" name="kind" options={SUBJECT_KINDS.map((each) => [each, capitalized(each)])} />
      <Field label="This name" name="alias" required />
      <Field label="Is read as" name="name" hint="The name that reports should use." required />
    </Form>
  );
}
