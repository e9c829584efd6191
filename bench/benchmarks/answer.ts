import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openServers, type Servers } from '../../cli/servers/open.js';
import { readSettings } from '../../settings.js';
import { AGENCY, AGENCY_DATE } from '../../test/support/agency.js';
import { serveApi } from '../../test/support/api.js';
import { calling, citing } from '../../test/support/conversation.js';
import { startFakeModel } from '../../test/support/fake-model.js';
import { openOffice } from '../../test/support/office.js';
import { CADRE } from '../../test/support/slack-events.js';
import { CLEARED, hearSlack } from '../../test/support/slack-office.js';
import { until } from '../../test/support/until.js';
import { type Benchmark, percentileResult } from '../support/benchmark.js';
import { warmUp, withCadre, withScratchFolder } from '../support/running-cadre.js';

const LIMIT_MS = 1500;
const QUESTIONS = 40;

async function measure(servers: Servers, url: string, count: number): Promise<number[]> {
  const [api, model] = await Promise.all([serveApi(servers), startFakeModel()]);
  const office = await hearSlack(await openOffice({ ...servers, api }, { contacts: [], url }), url);
  try {
    for (const name of readdirSync(AGENCY))
      await office.upload(name.includes('aging') ? 'aging.csv' : name, readFileSync(join(AGENCY, name), 'utf8'));
    await office.run(AGENCY_DATE);
    await office.idle();
    await office.connectModel(model);
    model.always((request) =>
      request.body.messages.at(-1).role === 'tool' ? citing(request) : calling('rank', { kpi: 'client_balance' }),
    );

    const times: number[] = [];
    for (let index = 0; index < count; index++) {
      const start = performance.now();
      const { ts } = await office.say(`U0ASKER${index}`, `${CADRE} who owes us the most?`, { channel: CLEARED });
      const posted = await until(() => office.thread(ts)[0]);
      times.push(performance.now() - start);
      const text = JSON.stringify(posted);
      if (!text.includes('Open balance for Verdana') || model.requests.length !== 2 * (index + 1))
        throw new Error(`That is not the model's one-tool answer: ${text}`);
    }
    return times;
  } finally {
    await Promise.all([api.close(), office.close(), model.close()]);
  }
}

export const benchmark: Benchmark = {
  title: "Cadre's share of a one-tool answer",
  run: ({ long }) =>
    withScratchFolder(async (home) => {
      await warmUp(home);
      return withCadre(home, async ({ url }) => {
        const servers = await openServers(readSettings({ PATH: process.env.PATH, CADRE_HOME: home, PORT: '0' }));
        try {
          return percentileResult('Answers', await measure(servers, url, long ? 3 * QUESTIONS : QUESTIONS), LIMIT_MS);
        } finally {
          await servers.close();
        }
      });
    }),
};
