import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';

export function Tabs({ label, tabs }: { label: string; tabs: [href: string, title: string][] }): ReactElement {
  const [path] = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(([href, title]) => (
        <Link key={href} href={href} aria-current={href.split('?')[0] === path ? 'page' : undefined}>
          {title}
        </Link>
      ))}
    </nav>
  );
}
