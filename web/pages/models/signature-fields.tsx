import { type ReactElement, useState } from 'react';
import { RETENTION_WORDS, type Retention } from '../../../domain/models/retention.js';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';

export function signatureOf({ text }: Entries): { retention: Retention; retentionDays: number | null } {
  return { retention: text('retention') as Retention, retentionDays: Number(text('retentionDays')) || null };
}

export function SignatureFields({ required }: { required?: boolean }): ReactElement {
  const [retention, setRetention] = useState('');
  return (
    <>
      <SelectField
        label="What the provider does with prompts"
        name="retention"
        hint="As your contract says. By choosing, you sign for it in your own name, and employees may use it."
        required={required}
        options={[['', required ? 'Choose…' : 'I will sign later'], ...Object.entries(RETENTION_WORDS)]}
        onChange={({ target }) => setRetention(target.value)}
      />
      {(retention === 'no_training' || retention === 'may_train') && (
        <Field label="Days that it keeps them" name="retentionDays" type="number" min={1} max={3650} />
      )}
    </>
  );
}
