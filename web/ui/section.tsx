import type { ReactElement, ReactNode } from 'react';

interface Props {
  title: string;
  /** 3 inside a dialog, whose title is the second level. */
  level?: 2 | 3;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, level = 2, lead, actions, children }: Props): ReactElement {
  const Heading = `h${level}` as const;
  return (
    <section className="section">
      <div className="heading">
        <div>
          <Heading>{title}</Heading>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
