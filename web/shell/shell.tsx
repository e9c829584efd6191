import { type ReactElement, useEffect, useRef } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { FigureDrawer } from '../figure/figure-drawer.js';
import { CrashGuard } from './crash-guard.js';
import { DemoBanner } from './demo-banner.js';
import { ForeignLinkBanner } from './foreign-link-banner.js';
import { HaltedBanner } from './kill-switch.js';
import { NoPage } from './no-page.js';
import { PAGES } from './pages.js';
import { canAnywhere, useSession } from './session.js';
import { Sidebar } from './sidebar.js';

export function Shell({ unreachable }: { unreachable: boolean }): ReactElement {
  const session = useSession();
  const [path] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);

  // A new page is read from its top, as after a full load.
  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  return (
    <div className="shell">
      <Sidebar />
      <main id="main" ref={main} tabIndex={-1}>
        {unreachable && (
          <p className="banner" role="alert">
            Cadre is not answering, so this page may be out of date. It catches up by itself when Cadre is back.
          </p>
        )}
        {canAnywhere(session, 'outputs.view') && <HaltedBanner />}
        <ForeignLinkBanner />
        {session.organization?.demo && <DemoBanner />}
        <CrashGuard key={path}>
          <Switch>
            {PAGES.map(({ path, component: Component, allowed }) => (
              <Route key={path} path={path}>
                {(allowed?.(session) ?? true) ? <Component /> : <NoPage forbidden />}
              </Route>
            ))}
            <Route>
              <NoPage />
            </Route>
          </Switch>
          <FigureDrawer />
        </CrashGuard>
      </main>
    </div>
  );
}
