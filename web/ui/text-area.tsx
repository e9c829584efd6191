import { type ComponentProps, type ReactElement, useId } from 'react';

interface Props extends ComponentProps<'textarea'> {
  label: string;
  hint?: string;
}

export function TextArea({ label, hint, ...area }: Props): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} rows={3} aria-describedby={hint && `${id}-hint`} {...area} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
