import type { LucideIcon } from 'lucide-react';
import type { ComponentType, ReactElement } from 'react';
import { Link, useLocation } from 'wouter';

interface Props {
  href: string;
  title: string;
  icon: LucideIcon;
  count?: ComponentType;
  onClick(): void;
}

export function MenuLink({ href, title, icon: Icon, count: Count, onClick }: Props): ReactElement {
  const [path] = useLocation();
  const current = path === href || path.startsWith(`${href}/`);
  return (
    <Link className="menu-link" href={href} aria-current={current ? 'page' : undefined} onClick={onClick}>
      <Icon />
      <span>{title}</span>
      {Count && <Count />}
    </Link>
  );
}
