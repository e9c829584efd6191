import { type ReactElement, useState } from 'react';
import { PRESETS, PROVIDERS, type Provider } from '../../../domain/models/providers.js';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { SelectField } from '../../ui/select-field.js';
import type { Model } from './model-card.js';
import { OptionFields, optionsOf } from './option-fields.js';
import { SignatureFields, signatureOf } from './signature-fields.js';

const PLAIN = { autoCapitalize: 'none', autoComplete: 'off', spellCheck: false, required: true };

const USES: [string, string][] = [
  ['writes', "Writing: employees' work and answers"],
  ['embeds', 'Embeddings: search by meaning'],
];

export function ModelForm({ model, onDone }: { model?: Model; onDone(): void }): ReactElement {
  const [provider, setProvider] = useState<Provider>(model?.provider ?? 'openai');
  const [url, setUrl] = useState(model?.url ?? PRESETS[provider].url);
  const moved = model && (url !== model.url || provider !== model.provider);

  function save(entries: Entries): Promise<unknown> {
    const { text } = entries;
    const key = text('key') || undefined;
    const body = { name: text('name'), provider, url, model: text('model'), key, options: optionsOf(entries) };
    if (model) return api('PATCH /api/v1/models/{id}', { params: { id: model.id }, body });
    const signature = text('retention') ? signatureOf(entries) : undefined;
    return api('POST /api/v1/models', { body: { ...body, embeds: text('use') === 'embeds', signature } });
  }

  const kept =
    model?.hasKey && !moved
      ? 'Leave it empty to keep the stored one.'
      : 'It is stored encrypted, and never shown again.';
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <div className="pair">
        <SelectField
          label="Provider"
          value={provider}
          options={PROVIDERS.map((each) => [each, PRESETS[each].title])}
          onChange={({ target }) => {
            setProvider(target.value as Provider);
            setUrl(PRESETS[target.value as Provider].url);
          }}
        />
        <Field label="Name" name="name" placeholder="Such as Main" defaultValue={model?.name} required />
      </div>
      {!model && <SelectField label="Use" name="use" options={USES} />}
      <Field {...PLAIN} label="Address" type="url" value={url} onChange={({ target }) => setUrl(target.value)} />
      <Field
        {...PLAIN}
        label="Model"
        name="model"
        hint={provider === 'vertex' ? 'As google/MODEL.' : 'As the provider spells it.'}
        defaultValue={model?.model}
      />
      <Field
        label="Key"
        name="key"
        type="password"
        autoComplete="new-password"
        hint={provider === 'vertex' ? `Paste the whole of a service account's JSON key. ${kept}` : kept}
      />
      {moved && <Notice tone="warning">Another address or provider needs its own key, and a new signature.</Notice>}
      {!model && <SignatureFields />}
      <OptionFields provider={provider} options={model?.options ?? {}} />
    </Form>
  );
}
