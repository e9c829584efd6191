import { afterAll, beforeAll } from 'vitest';
import { createActivities } from '../../activities/index.js';
import { startWorker } from '../../cli/servers/worker.js';
import { type Office, type OfficeOptions, openOffice } from './office.js';
import { servedForFile } from './served.js';
import { openTeams, type Teams, type TeamsOptions } from './teams.js';

/** An API and a worker in the test's own process. No sweep runs, so none can cover for a lost start. */
export function officesForFile() {
  const served = servedForFile();
  const offices: (Office | Teams)[] = [];
  /** By activity: runs after it has done its work, and before Temporal hears of that. */
  const after: Record<string, (ref) => unknown> = {};
  let worker;

  async function startWork() {
    const activities = Object.entries(createActivities(served)).map(([name, activity]) => [
      name,
      async (...args) => {
        const result = await activity(...args);
        await after[name]?.(args[0]);
        return result;
      },
    ]);
    worker = await startWorker(served, Object.fromEntries(activities));
  }
  beforeAll(startWork);
  afterAll(async () => {
    await worker.stop();
    await Promise.all(offices.map((office) => office.close()));
  });

  return {
    served,
    after,
    async open(options?: OfficeOptions) {
      const office = await openOffice(served, options);
      offices.push(office);
      return office;
    },
    async openTeams(options?: TeamsOptions) {
      const teams = await openTeams(served, options);
      offices.push(teams);
      return teams;
    },
    async withoutWorker(work: () => Promise<void>) {
      await worker.stop();
      await work().finally(startWork);
    },
  };
}
