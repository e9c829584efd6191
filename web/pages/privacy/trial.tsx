import { type ReactElement, useState } from 'react';
import { api, type ReplyOf } from '../../data/api.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { TextArea } from '../../ui/text-area.js';

type Masked = ReplyOf<'POST /api/v1/redaction/trial'>;

function MaskedText({ text, placeholders }: Masked): ReactElement {
  const originals = new Map(placeholders.map(({ placeholder, original }) => [placeholder, original]));
  return (
    <Section title={originals.size > 0 ? 'A model would see' : 'Nothing is masked. A model would see'} level={3}>
      <pre className="card">
        {text.split(/(\[\w+\])/).map((piece, index) =>
          originals.has(piece) ? (
            <code key={index} title={originals.get(piece)}>
              {piece}
            </code>
          ) : (
            piece
          ),
        )}
      </pre>
    </Section>
  );
}

export function Trial(): ReactElement {
  const [masked, setMasked] = useState<Masked>();
  return (
    <Section title="Try a text" lead="It is not kept, and goes to no model.">
      <Form
        submit="Mask it"
        action={async ({ text }) =>
          setMasked(await api('POST /api/v1/redaction/trial', { body: { text: text('text') } }))
        }
      >
        <TextArea
          label="Text"
          name="text"
          rows={4}
          maxLength={20_000}
          placeholder="Paste an email or a question"
          required
        />
      </Form>
      <div aria-live="polite">{masked && <MaskedText {...masked} />}</div>
    </Section>
  );
}
