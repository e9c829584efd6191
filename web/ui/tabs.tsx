import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';

export function Tabs({ label, tabs }: { label: string; tabs: [href: string, title: string][] }): ReactElement {
  const [path] = useLocation();
  // A later tab may have the same path, with a query that makes it another page.
  const [current] = tabs.find(([href]) => href.split('?')[0] === path) ?? [];
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(([href, title]) => (
        <Link key={href} href={href} aria-current={href === current ? 'page' : undefined}>
          {title}
        </Link>
      ))}
    </nav>
  );
}
