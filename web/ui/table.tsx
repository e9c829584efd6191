import type { ReactElement, ReactNode } from 'react';

export interface Column {
  title: string;
  number?: boolean;
  /** The title is for those who hear the page alone. */
  unseen?: boolean;
}

interface Props {
  label: string;
  columns: (string | Column)[];
  /** `stacked` folds each row on a phone; any other table scrolls sideways. */
  className?: string;
  children: ReactNode;
}

export function Table({ label, columns, className, children }: Props): ReactElement {
  const headers = columns.map((column): Column => (typeof column === 'string' ? { title: column } : column));
  return (
    <div className="table" tabIndex={className?.includes('stacked') ? undefined : 0}>
      <table className={className} aria-label={label}>
        <thead>
          <tr>
            {headers.map(({ title, number, unseen }, index) => (
              <th key={index} scope="col" className={number ? 'number' : undefined}>
                {unseen ? <span className="unseen">{title}</span> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
