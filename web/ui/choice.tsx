import type { ComponentProps, ReactElement } from 'react';

interface Props extends ComponentProps<'input'> {
  label: string;
  hint?: string;
}

/** A checkbox, unless `type` is `radio`. */
export function Choice({ label, hint, ...input }: Props): ReactElement {
  return (
    <label className="choice">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
