import { Bot, CircleUser, Menu, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../ui/button.js';
import { KillSwitch } from './kill-switch.js';
import { MenuLink } from './menu-link.js';
import { OrganizationSwitch } from './organization-switch.js';
import { MENU_GROUPS, PAGES } from './pages.js';
import { can, useSession } from './session.js';
import { SignOut } from './sign-out.js';
import { ThemeToggle } from './theme-toggle.js';

export function Sidebar(): ReactElement {
  const session = useSession();
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const links = [
    ...session.employees.map(({ slug, name }) => ({
      group: 'Employees',
      href: `/employees/${encodeURIComponent(slug)}`,
      title: name,
      icon: Bot,
    })),
    ...PAGES.flatMap(({ path, menu, allowed }) =>
      menu && (allowed?.(session) ?? true) ? { ...menu, href: path.replace(/\/:.*/, '') } : [],
    ),
  ];

  return (
    <header className="sidebar">
      <a className="button skip" href="#main">
        Skip to the page
      </a>
      <div className="sidebar-inner">
        <div className="brand">
          <img src="/favicon.svg" width="22" height="22" alt="Cadre" />
          <OrganizationSwitch />
          <Button look="quiet" aria-label="Menu" aria-expanded={open} onClick={() => setOpen(!open)}>
            {open ? <X /> : <Menu />}
          </Button>
        </div>
        <div className={open ? 'menu open' : 'menu'}>
          <nav aria-label="Main">
            {MENU_GROUPS.filter((group) => links.some((link) => link.group === group)).map((group, index) => (
              <div key={group}>
                {index > 0 && <p className="menu-title">{group}</p>}
                {links.map((link) => link.group === group && <MenuLink key={link.href} {...link} onClick={close} />)}
              </div>
            ))}
          </nav>
          {can(session, 'organization.manage') && <KillSwitch />}
          <div className="menu-foot">
            <MenuLink href="/account" title={session.user.name} icon={CircleUser} onClick={close} />
            <ThemeToggle />
            <SignOut />
          </div>
        </div>
      </div>
    </header>
  );
}
