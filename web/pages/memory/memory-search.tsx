import type { ReactElement, ReactNode } from 'react';

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
  children?: ReactNode;
}

export function MemorySearch({ label, value, onChange, children }: Props): ReactElement {
  return (
    <search className="row board-filters">
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {children}
    </search>
  );
}
