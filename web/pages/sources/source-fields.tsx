import type { ReactElement } from 'react';
import type { ItemOf } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';

export type SourceType = ItemOf<'GET /api/v1/sources/types'>;
export type Connection = ItemOf<'GET /api/v1/sources/connections'>;
export type SourceField = SourceType['config'][number];
type Values = Record<string, unknown>;

/** A blank field is left out, so that the source's own default applies. */
export function valuesOf(group: string, fields: SourceField[], { text, all }: Entries): Values {
  const entries = fields.flatMap(({ name, type }): [string, unknown][] => {
    const entered = text(`${group}.${name}`).trim();
    if (type === 'boolean') return [[name, Boolean(entered)]];
    if (type === 'choices') return [[name, all(`${group}.${name}`)]];
    if (!entered) return [];
    if (type === 'list') return [[name, entered.split(',').flatMap((item) => item.trim() || [])]];
    return [[name, type === 'number' ? Number(entered) : entered]];
  });
  return Object.fromEntries(entries);
}

function Input({ group, field, value }: { group: string; field: SourceField; value: unknown }): ReactElement {
  const { type, label, hint, options, required } = field;
  const shared = { name: `${group}.${field.name}`, label, hint };
  if (type === 'boolean') return <Choice {...shared} defaultChecked={value === true} />;
  if (type === 'choice') return <SelectField {...shared} options={options} defaultValue={value as string} />;
  if (type === 'choices')
    return (
      <fieldset>
        <legend>{label}</legend>
        {options.map(([option, text]) => (
          <Choice
            key={option}
            name={shared.name}
            value={option}
            label={text}
            defaultChecked={[value].flat().includes(option)}
          />
        ))}
        {hint && <small>{hint}</small>}
      </fieldset>
    );
  return (
    <Field
      {...shared}
      hint={type === 'list' ? `${hint ?? ''} Separate several with commas.`.trim() : hint}
      type={group === 'secret' ? 'password' : type === 'number' ? type : 'text'}
      autoComplete={group === 'secret' ? 'new-password' : 'off'}
      autoCapitalize="none"
      defaultValue={[value ?? []].flat().join(', ')}
      required={required}
    />
  );
}

interface Props {
  /** By the name under which `valuesOf` finds them again. */
  groups: Record<string, SourceField[]>;
  /** What is set now. A secret never is. */
  values?: Values;
}

/** The one form for every source, drawn from its adapter's schemas. */
export function SourceFields({ groups, values = {} }: Props): ReactElement {
  const inputs = (advanced: boolean): ReactElement[] =>
    Object.entries(groups).flatMap(([group, fields]) =>
      fields
        .filter((field) => field.advanced === advanced)
        .map((field) => (
          <Input
            key={`${group}.${field.name}`}
            group={group}
            field={field}
            value={values[field.name] ?? field.default}
          />
        )),
    );
  return (
    <>
      {inputs(false)}
      {inputs(true).length > 0 && (
        <details>
          <summary>Advanced</summary>
          <div className="form">{inputs(true)}</div>
        </details>
      )}
    </>
  );
}
