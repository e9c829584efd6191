import { scheduleIdOf, syncSchedules } from '../../api/orchestration/schedules.js';
import { enterOrganization } from '../../cli/organization.js';
import { localDate } from '../../domain/calendar.js';
import { DEFAULT_EMPLOYEE, readEmployeeFolder } from '../../integrations/employee-folders.js';
import { EXPORTS_CONNECTION, saveConnection } from '../../store/connections.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { caller, serveApi } from '../../test/support/api.js';
import {
  type Benchmark,
  megabytes,
  memoryTarget,
  milliseconds,
  percentile,
  seconds,
  timed,
} from '../support/benchmark.js';
import { byWorkers, type Cluster, WORKER_COUNTS, waitUntil, withCluster } from '../support/cluster.js';
import { writeLargeAgency } from '../support/large-agency.js';
import { withScratchFolder } from '../support/running-cadre.js';

const PEOPLE = 50;

interface Sample {
  ms: number;
  completed: number;
  retriedSteps: number;
  /** The 95th percentile of a request for the list of runs, made over and over meanwhile. */
  requestMs: number;
  peakBytes: number;
}

async function measure({ servers, url, peakBytes }: Cluster, folder: string, count: number): Promise<Sample> {
  const { db, temporal } = servers;
  const { organization, scope } = await enterOrganization(servers);
  writeLargeAgency(folder, PEOPLE, localDate(new Date(), organization.settings.timeZone));
  await saveConnection(scope, EXPORTS_CONNECTION, () => ({ type: 'exports', config: { folder } }));
  const pack = await readEmployeeFolder(`employees/${DEFAULT_EMPLOYEE}`);
  const ids: string[] = [];
  for (let index = 0; index < count; index++)
    ids.push((await applyPack(scope, { slug: `analyst-${index}`, pack, origin: 'custom' })).id);
  await syncSchedules(servers, scope);
  const api = await serveApi(servers);
  const owner = caller(url, (await api.as('owner', organization)).headers);
  await api.close();

  const requests: number[] = [];
  const { ms } = await timed(async () => {
    await Promise.all(ids.map((id) => temporal.schedule.getHandle(scheduleIdOf(id)).trigger()));
    await waitUntil(async () => {
      const { ms, value } = await timed(() => owner('GET /api/v1/runs'));
      if (value.status !== 200) throw new Error(value.text);
      requests.push(ms);
      return (await db.runRevision.count({ where: { finishedAt: { not: null } } })) >= count;
    });
  });
  return {
    ms,
    completed: await db.runRevision.count({ where: { status: 'completed' } }),
    retriedSteps: await db.runStep.count({ where: { attempts: { gt: 1 } } }),
    requestMs: percentile(requests, 0.95),
    peakBytes: peakBytes(),
  };
}

export const benchmark: Benchmark = {
  title: "Many employees' daily runs at once",
  async run({ long }) {
    const count = long ? 100 : 10;
    const samples: Sample[] = [];
    for (const workers of WORKER_COUNTS)
      samples.push(await withScratchFolder((folder) => withCluster(workers, (each) => measure(each, folder, count))));
    const completed = Math.min(...samples.map((sample) => sample.completed));
    return {
      figures: byWorkers(`${count} employees`, samples, [
        ['Until the last run ends', ({ ms }) => seconds(ms)],
        ['Steps that were retried', ({ retriedSteps }) => `${retriedSteps}`],
        ['A request meanwhile, 95th percentile', ({ requestMs }) => milliseconds(requestMs)],
        ["A worker's peak memory", ({ peakBytes }) => megabytes(peakBytes)],
      ]),
      targets: [
        {
          name: 'One completed run for each',
          measured: `${completed}`,
          met: samples.every((each) => each.completed === count),
        },
        memoryTarget(samples.map(({ peakBytes }) => peakBytes)),
      ],
    };
  },
};
