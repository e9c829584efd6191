import { serveApi } from '../../test/support/api.js';
import { billingOf, type Debt, type Office, openOffice } from '../../test/support/office.js';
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
import { byWorkers, type Cluster, WORKER_COUNTS, waitUntil, withCluster } from '../support/cluster.js';
import { REQUEST_LIMIT_MS, timeRequest } from '../support/requests.js';

/** Fewer than a run starts by itself, so that no hold waits for the sweep. */
const PER_RUN = 400;
const APPROVED = 60;

interface Sample {
  holdMs: number;
  sweepMs: number;
  pageMs: number;
  deliveryMs: number;
  peakBytes: number;
}

/** Each run has the contacts of more late clients, and holds a reminder for each. At the end all contacts are there. */
async function holdReminders(office: Office, { servers: { temporal } }: Cluster, count: number): Promise<void> {
  const { db, organization } = office;
  const debts = Array.from({ length: count }, (_, index): Debt => [`Client ${index + 1}`, 1000 + index, 20]);
  await office.owe(debts);
  const contacts = debts.map(([client]) => ({ client, email: billingOf(client), organizationId: organization.id }));
  for (let start = 0; start < count; start += PER_RUN) {
    await db.billingContact.deleteMany();
    await db.billingContact.createMany({ data: contacts.slice(start, start + PER_RUN) });
    await office.run();
    await waitUntil(async () => (await db.action.count({ where: { wakeAt: { lte: new Date() } } })) === 0);
  }
  await db.billingContact.deleteMany();
  await db.billingContact.createMany({ data: contacts });
  const held = await db.action.count({ where: { type: 'reminder', status: 'held' } });
  if (held !== count) throw new Error(`${held} of ${count} reminders are waiting.`);
  const running = 'WorkflowType = "approvalHold" AND ExecutionStatus = "Running"';
  await waitUntil(async () => (await temporal.workflow.count(running)).count >= count);
}

async function measure(cluster: Cluster, count: number): Promise<Sample> {
  const { servers, url, peakBytes } = cluster;
  const api = await serveApi(servers);
  const office = await openOffice({ ...servers, api }, { debts: [['Client 1', 1000, 20]], contacts: [], url });
  try {
    const { ms: holdMs } = await timed(() => holdReminders(office, cluster, count));
    await office.idle();
    const { ms: sweepMs } = await timed(office.sweep);
    const pageMs = Math.max(
      await timeRequest(['Inbox', office.call, 'inbox']),
      await timeRequest(['Pending approvals', office.call, 'approvals', { status: 'pending' }]),
    );
    const reminders = (await office.pending()).filter(({ type }: { type: string }) => type === 'reminder');
    const deliveryMs = percentile(await timeApprovals(office, reminders.slice(0, APPROVED)), 0.95);
    return { holdMs, sweepMs, pageMs, deliveryMs, peakBytes: peakBytes() };
  } finally {
    await Promise.all([api.close(), office.close()]);
  }
}

export const benchmark: Benchmark = {
  title: 'Many pending approvals',
  async run({ long }) {
    const count = long ? 10_000 : PER_RUN;
    const samples: Sample[] = [];
    for (const workers of WORKER_COUNTS) samples.push(await withCluster(workers, (cluster) => measure(cluster, count)));
    const within = (name: string, limit: number, figure: (sample: Sample) => number): Target => {
      const worst = Math.max(...samples.map(figure));
      return { name: `${name} within ${milliseconds(limit)}`, measured: milliseconds(worst), met: worst <= limit };
    };
    return {
      figures: byWorkers(`${count.toLocaleString('en-US')} approvals`, samples, [
        ['Proposing and holding them all', ({ holdMs }) => seconds(holdMs)],
        ['A sweep', ({ sweepMs }) => seconds(sweepMs)],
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
