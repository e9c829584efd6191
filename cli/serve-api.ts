import { createApp } from '../api/app.js';
import { catchUpAfterOutages } from '../api/orchestration/catch-up.js';
import { listenToSlack } from '../api/slack/listener.js';
import type { Pace } from '../api/slack/pace.js';
import { recordPortalUrl } from '../store/deployment.js';
import { setupLink } from '../store/people/setup.js';
import { listen } from './servers/listen.js';
import type { Servers } from './servers/open.js';
import { closeOnSignal } from './servers/shutdown.js';
import { serveTemporalUi } from './servers/temporal-ui.js';

export interface Api {
  url: string;
  /** Turns /healthz to 200, and prints where to go. */
  announce(): Promise<void>;
}

export async function serveApi(servers: Servers, slackPace?: Pace): Promise<Api> {
  let ready = false;
  let url = '';
  const baseUrl = (): string => servers.settings.url ?? url;
  const temporalUiUrl = await serveTemporalUi(servers, baseUrl);
  const services = { ...servers, temporalUiUrl, baseUrl, slackPace, ready: () => ready };
  ({ url } = await listen(await createApp(services), servers.settings));
  await recordPortalUrl(servers.db, baseUrl());
  closeOnSignal(listenToSlack(services));

  return {
    url,
    async announce() {
      const link = await setupLink(servers.db, baseUrl());
      ready = true;
      // `cadre start`, the one with a pace, has just brought Temporal up to date by itself.
      closeOnSignal(catchUpAfterOutages(servers, !slackPace));
      const lines = ['Cadre is running. Press Ctrl-C to stop it.', `  Portal       ${baseUrl()}`];
      if (temporalUiUrl) lines.push(`  Temporal UI  ${temporalUiUrl}`);
      if (link) lines.push('', 'Open this one-time link to create your account:', `  ${link}`);
      console.log(lines.join('\n'));
    },
  };
}
