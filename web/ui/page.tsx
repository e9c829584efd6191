import { type ReactElement, type ReactNode, useEffect } from 'react';

interface Props {
  /** Names the browser's tab, and is the heading unless there is a `headline`. */
  title: string;
  /** The page's answer, in a sentence. */
  headline?: string;
  eyebrow?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, headline, eyebrow, lead, actions, children }: Props): ReactElement {
  useEffect(() => {
    document.title = `${title} · Cadre`;
  }, [title]);

  return (
    <div className="page">
      <header className="heading">
        <div>
          {eyebrow && <p className="eyebrow">{eyebrow}</p>}
          <h1>{headline ?? title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
