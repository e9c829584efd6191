import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { Choice } from '../../ui/choice.js';
import { CopyField } from '../../ui/copy-field.js';
import { Form } from '../../ui/form.js';

export function NewSecret({ secret }: { secret: string }): ReactElement {
  return (
    <div className="stack" role="status">
      <p>
        Copy it now: it is not shown again. The receiver checks each event with it, by any Standard Webhooks library.
      </p>
      <CopyField label="Signing secret" value={secret} />
    </div>
  );
}

export function RotateForm({ id }: { id: string }): ReactElement {
  const [issued, setIssued] = useState<{ secret: string }>();
  if (issued) return <NewSecret {...issued} />;
  return (
    <Form
      submit="Rotate"
      action={({ text }) =>
        api('POST /api/v1/webhooks/{id}/secret', { params: { id }, body: { overlap: Boolean(text('overlap')) } })
      }
      onDone={setIssued}
    >
      <Choice
        name="overlap"
        label="Sign with the old secret too, for 24 hours"
        hint="That gives the receiver time to change over. Turn it off if the old one has leaked."
        defaultChecked
      />
    </Form>
  );
}
