import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openServers, type Servers } from '../../cli/servers/open.js';
import { readSettings } from '../../settings.js';
import { AGENCY } from '../../test/support/agency.js';
import { serveApi } from '../../test/support/api.js';
import { type Debt, openOffice } from '../../test/support/office.js';
import { until } from '../../test/support/until.js';
import { DELIVERY_LIMIT_MS, timeApprovals } from '../support/approving.js';
import { type Benchmark, percentileResult } from '../support/benchmark.js';
import { warmUp, withCadre, withScratchFolder } from '../support/running-cadre.js';

const REMINDERS = 60;

async function measure(servers: Servers, url: string, count: number): Promise<number[]> {
  const api = await serveApi(servers);
  const debts = Array.from({ length: count }, (_, index): Debt => [`Client ${index + 1}`, 1000 + index, 20]);
  const office = await openOffice({ ...servers, api }, { debts, url });
  try {
    // A send reads the source again, so the source has an agency's other exports in it too.
    for (const name of readdirSync(AGENCY).filter((file) => !file.includes('aging')))
      await office.upload(name, readFileSync(join(AGENCY, name), 'utf8'));
    await office.run();
    await office.idle();
    await until(async () => !(await servers.db.action.count({ where: { wakeAt: { lte: new Date() } } })));
    const reminders = (await office.pending()).filter(({ type }: { type: string }) => type === 'reminder');
    if (reminders.length !== count) throw new Error(`${reminders.length} of ${count} reminders are waiting.`);
    return await timeApprovals(office, reminders);
  } finally {
    await Promise.all([api.close(), office.close()]);
  }
}

export const benchmark: Benchmark = {
  title: 'From approval to delivery',
  run: ({ long }) =>
    withScratchFolder(async (home) => {
      // A home in which somebody is hired gets no demo, whose history would run beside the measurement.
      await warmUp(home);
      return withCadre(home, async ({ url }) => {
        const servers = await openServers(readSettings({ PATH: process.env.PATH, CADRE_HOME: home, PORT: '0' }));
        try {
          return percentileResult(
            'Reminders',
            await measure(servers, url, long ? 3 * REMINDERS : REMINDERS),
            DELIVERY_LIMIT_MS,
          );
        } finally {
          await servers.close();
        }
      });
    }),
};
