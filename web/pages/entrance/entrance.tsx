import type { ReactElement, ReactNode } from 'react';

/** The frame of every page that is seen before signing in. */
export function Entrance({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <main className="entrance">
      <img src="/favicon.svg" width="36" height="36" alt="Cadre" />
      <header>
        <h1>{title}</h1>
        {lead && <p>{lead}</p>}
      </header>
      {children}
    </main>
  );
}
