import type { ComponentProps, ReactElement } from 'react';

interface Props extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger';
}

export function Button({ look, className = '', ...props }: Props): ReactElement {
  return (
    <button type="button" title={props['aria-label']} className={`button ${look ?? ''} ${className}`} {...props} />
  );
}
