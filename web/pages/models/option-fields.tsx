import type { ReactElement } from 'react';
import type { ModelOptions } from '../../../domain/models/connection.js';
import { PRESETS, type Provider } from '../../../domain/models/providers.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';

const PER_MILLION = 'Dollars for a million tokens.';

const FIELDS = {
  inputPrice: ['Input price', PER_MILLION],
  outputPrice: ['Output price', PER_MILLION],
  cachedInputPrice: ['Cached input price', PER_MILLION],
  contextTokens: ['Context', 'In tokens, as the server is set up.'],
  thinkingTokens: ['Room for thinking', "Tokens added to each reply's cap."],
  timeoutSeconds: ['Time limit', 'In seconds, for one reply.'],
} as const;
type Name = keyof typeof FIELDS;
const NAMES = Object.keys(FIELDS) as Name[];

export function optionsOf({ text }: Entries): ModelOptions {
  const given = NAMES.filter((name) => text(name) !== '').map((name) => [name, Number(text(name))]);
  const chosen = ['shapeInPromptOnly', 'markCache'].filter((name) => text(name)).map((name) => [name, true]);
  return Object.fromEntries([...given, ...chosen]);
}

export function OptionFields({ provider, options }: { provider: Provider; options: ModelOptions }): ReactElement {
  const preset: ModelOptions = PRESETS[provider];
  const field = (name: Name): ReactElement => (
    <Field
      key={name}
      {...{ name, label: FIELDS[name][0], hint: FIELDS[name][1], type: 'number', min: 0, step: 'any' }}
      placeholder={preset[name]?.toString()}
      defaultValue={options[name]}
    />
  );
  return (
    <>
      <div className="pair">{NAMES.slice(0, 2).map(field)}</div>
      <details>
        <summary>More settings</summary>
        <div className="form">
          <div className="pair">{NAMES.slice(2).map(field)}</div>
          <Choice
            label="Describe a reply's shape in the prompt alone"
            hint="For a server that refuses a JSON schema."
            name="shapeInPromptOnly"
            defaultChecked={options.shapeInPromptOnly}
          />
          <Choice
            label="Mark the instructions for caching"
            hint="For Claude through OpenRouter or LiteLLM, which is cached only where marked."
            name="markCache"
            defaultChecked={options.markCache}
          />
        </div>
      </details>
    </>
  );
}
