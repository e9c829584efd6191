import { type ComponentProps, type ReactElement, useId } from 'react';

interface Props extends ComponentProps<'select'> {
  label: string;
  hint?: string;
  options: (readonly [value: string, label: string])[];
}

export function SelectField({ label, hint, options, ...select }: Props): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} aria-describedby={hint && `${id}-hint`} {...select}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
