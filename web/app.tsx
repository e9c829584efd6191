import type { ReactElement } from 'react';
import { Route, Switch } from 'wouter';
import { InvitePage } from './pages/entrance/invite-page.js';
import { ResetPage } from './pages/entrance/reset-page.js';
import { SetupPage } from './pages/entrance/setup-page.js';
import { SignedIn } from './shell/signed-in.js';

export function App(): ReactElement {
  return (
    <Switch>
      <Route path="/setup" component={SetupPage} />
      <Route path="/invite" component={InvitePage} />
      <Route path="/reset" component={ResetPage} />
      <Route component={SignedIn} />
    </Switch>
  );
}
