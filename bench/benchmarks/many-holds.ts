import { serveApi } from '../../test/support/api.js';
import { billingOf, type Debt, day, type Office, openOffice } from '../../test/support/office.js';
import { DELIVERY_LIMIT_MS, timeApprovals } from '../support/approving.js';
import {
  type Benchmark,
  megabytes,
  memoryTarget,
  milliseconds,
  percentile,
  seconds,
  type Target,
  timed,
} from '../support/benchmark.js';
import { byWorkers, type Cluster, PATIENCE_MS, WORKER_COUNTS, waitUntil, withCluster } from '../support/cluster.js';
import { REQUEST_LIMIT_MS, timeRequest } from '../support/requests.js';

const APPROVED = 60;

interface Sample {
  proposeMs: number;
  holdMs: number;
  sweepMs: number;
  nextRunMs: number;
  pageMs: number;
  deliveryMs: number;
  peakBytes: number;
}

async function addLateClients({ db, organization, owe }: Office, count: number): Promise<void> {
  const debts = Array.from({ length: count }, (_, index): Debt => [`Client ${index + 1}`, 1000 + index, 20]);
  await owe(debts, day(-1));
  await db.billingContact.createMany({
    data: debts.map(([client]) => ({ client, email: billingOf(client), organizationId: organization.id })),
  });
}

/** A run starts the first of them, and each sweep some more. The sweeps are triggered, where a deployment would wait. */
async function startHolds({ db, sweep }: Office, { servers: { temporal } }: Cluster, count: number): Promise<void> {
  await waitUntil(async () => {
    await sweep();
    return (await db.action.count({ where: { wakeAt: { lte: new Date() } } })) === 0;
  });
  const running = 'WorkflowType = "approvalHold" AND ExecutionStatus = "Running"';
  await waitUntil(async () => (await temporal.workflow.count(running)).count >= count);
}

/** The time of a run, after which each client must have one reminder, and that one held. */
async function timeRun({ db, run }: Office, date: string, count: number): Promise<number> {
  const { ms, value } = await timed(() => run(date, PATIENCE_MS));
  if (value.status === 'failed') throw new Error(`The run of ${date} failed.`);
  const reminders = await db.action.findMany({ where: { type: 'reminder' }, select: { status: true } });
  const held = reminders.filter(({ status }) => status === 'held').length;
  if (held !== count || reminders.length !== count)
    throw new Error(`${count} clients have ${reminders.length} reminders, of which ${held} are waiting.`);
  return ms;
}

async function measure(cluster: Cluster, count: number): Promise<Sample> {
  const { servers, url, peakBytes } = cluster;
  const api = await serveApi(servers);
  const office = await openOffice({ ...servers, api }, { debts: [['Client 1', 1000, 20]], contacts: [], url });
  try {
    await addLateClients(office, count);
    const proposeMs = await timeRun(office, day(-1), count);
    const { ms: holdMs } = await timed(() => startHolds(office, cluster, count));
    await office.idle();
    const { ms: sweepMs } = await timed(office.sweep);
    const nextRunMs = await timeRun(office, day(), count);
    await office.idle();
    const pageMs = Math.max(
      await timeRequest(['Inbox', office.call, 'inbox']),
      await timeRequest(['Pending approvals', office.call, 'approvals', { status: 'pending' }]),
    );
    const reminders = (await office.pending()).filter(({ type }: { type: string }) => type === 'reminder');
    const deliveryMs = percentile(await timeApprovals(office, reminders.slice(0, APPROVED)), 0.95);
    return { proposeMs, holdMs, sweepMs, nextRunMs, pageMs, deliveryMs, peakBytes: peakBytes() };
  } finally {
    await Promise.all([api.close(), office.close()]);
  }
}

export const benchmark: Benchmark = {
  title: 'Many pending approvals',
  async run({ long }) {
    const count = long ? 10_000 : 400;
    const samples: Sample[] = [];
    for (const workers of WORKER_COUNTS) samples.push(await withCluster(workers, (cluster) => measure(cluster, count)));
    const within = (name: string, limit: number, figure: (sample: Sample) => number): Target => {
      const worst = Math.max(...samples.map(figure));
      return { name: `${name} within ${milliseconds(limit)}`, measured: milliseconds(worst), met: worst <= limit };
    };
    return {
      figures: byWorkers(`${count.toLocaleString('en-US')} approvals`, samples, [
        ['The run that proposes them', ({ proposeMs }) => seconds(proposeMs)],
        ['Starting their workflows', ({ holdMs }) => seconds(holdMs)],
        ['A sweep', ({ sweepMs }) => seconds(sweepMs)],
        ["The next day's run", ({ nextRunMs }) => seconds(nextRunMs)],
        ['The inbox or the list, 95th percentile', ({ pageMs }) => milliseconds(pageMs)],
        ['Approval to delivery, 95th percentile', ({ deliveryMs }) => milliseconds(deliveryMs)],
        ["A worker's peak memory", ({ peakBytes }) => megabytes(peakBytes)],
      ]),
      targets: [
        within('A page', REQUEST_LIMIT_MS, ({ pageMs }) => pageMs),
        within('Approval to delivery', DELIVERY_LIMIT_MS, ({ deliveryMs }) => deliveryMs),
        memoryTarget(samples.map(({ peakBytes }) => peakBytes)),
      ],
    };
  },
};
