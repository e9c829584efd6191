import { openServers } from '../../cli/servers/open.js';
import { closeOnSignal } from '../../cli/servers/shutdown.js';
import { serveApi } from '../support/api.js';
import { startFakeModel } from '../support/fake-model.js';
import { openOffice } from '../support/office.js';
import { hearSlack } from '../support/slack-office.js';
import { openTeams } from '../support/teams.js';
import type { Fleet } from './fleet.js';
import { analystReply, type Providers } from './providers.js';

/** About half of what the frugal office's work would use. */
const TIGHT_TOKENS_A_KILL = 6000;
const ROOMY_TOKENS = 1e9;
const MODEL = { options: { timeoutSeconds: 8 } };
const OFFICE = {
  debts: [['Fernhill', 1200, 20]],
  contacts: [],
  // Rejections are part of the load, and must not put the analyst on probation.
  autonomy: { routes: { brief: ['ceo.email', 'ops.slack'] }, errorBudget: { errors: 1000 } },
  delivery: { attempts: 20, firstRetry: '0.2s', breakFor: '3s' },
};

export type World = Awaited<ReturnType<typeof openWorld>>;

/** Two organizations with an analyst, one of them short of budget, and one with two linked teams. */
export async function openWorld(fleet: Fleet, providers: Providers, kills: number) {
  const servers = await openServers({ ...fleet.settings, port: 0 });
  // This API only signs the owners in. All that they ask goes to the fleet's.
  const api = await serveApi(servers);
  const [url] = fleet.apiUrls;

  async function setBudget({ ask }, tokens: number) {
    const limit = { tokens, dollars: 100 };
    await ask('PATCH /budgets', { day: limit, employee: { ...limit, tokens: ROOMY_TOKENS } });
    return tokens;
  }

  async function office(name: string, tokens: number) {
    const opened = await hearSlack(await openOffice({ ...servers, api }, { ...OFFICE, url }), url);
    const model = await startFakeModel();
    closeOnSignal(async () => void (await Promise.all([opened.close(), model.close()])));
    providers.addChannels(opened);
    await opened.run(); // So that the first question has facts to be answered from.
    await opened.idle();
    const billed = providers.addModel(model, analystReply);
    await opened.connectModel(model, MODEL);
    return { ...opened, name, billed, budget: await setBudget(opened, tokens) };
  }

  async function teams() {
    const opened = await openTeams({ ...servers, api }, { url, connected: false, link: { perHour: 10_000 } });
    closeOnSignal(opened.close);
    const billed = providers.addModel(opened.model);
    const signature = { retention: 'self_hosted' };
    await opened.ask('POST /models', { name: 'Scripted', ...opened.model.setup, ...MODEL, signature });
    return { ...opened, name: 'teams', billed, budget: await setBudget(opened, ROOMY_TOKENS) };
  }

  const [roomy, frugal, linked] = await Promise.all([
    office('roomy', ROOMY_TOKENS),
    office('frugal', kills * TIGHT_TOKENS_A_KILL),
    teams(),
  ]);
  await api.close();
  return { servers, offices: [roomy, frugal], teams: linked, organizations: [roomy, frugal, linked] };
}
