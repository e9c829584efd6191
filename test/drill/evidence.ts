import { setTimeout as sleep } from 'node:timers/promises';
import { describeFailure } from '../../domain/models/failures.js';
import { readAddress } from '../../domain/slack/address.js';
import { holdWorkflowId } from '../../domain/work.js';
import { ALLOWLIST } from '../support/office.js';
import type { Fleet } from './fleet.js';
import { type Arrival, answerIn, type Evidence, reminderTo, workOn } from './ledger.js';
import { keyOfMail } from './providers.js';
import type { World } from './world.js';

/** Two sweeps, which start what was committed while Temporal was down, and time to do it. */
const SETTLE_WITHIN_MS = 300_000;

const isColleague = (address: string) => Object.values(ALLOWLIST).includes(address);

/** Waits until Cadre has nothing left that it means to do now. What is still open after that is found to be lost. */
export async function settle({ servers: { db } }: World) {
  for (const deadline = Date.now() + SETTLE_WITHIN_MS; Date.now() < deadline; await sleep(1000)) {
    const [{ open }] = await db.$queryRaw`SELECT
      EXISTS (SELECT FROM "RunRevision" LEFT JOIN "TaskRun" cause USING ("runId")
        WHERE "finishedAt" IS NULL AND coalesce(cause."dueAt" <= now(), true))
      OR EXISTS (SELECT FROM "Handoff" WHERE status IN ('emitted', 'accepted'))
      OR EXISTS (SELECT FROM "Delivery" WHERE status IN ('pending', 'sending'))
      OR EXISTS (SELECT FROM "Action" WHERE "wakeAt" <= now())
      OR EXISTS (SELECT FROM "SlackEvent" WHERE "dueAt" IS NOT NULL) AS open`;
    if (!open) return true;
  }
  return false;
}

function arrivalsAt({ name, slack, mailbox }): Arrival[] {
  const posts = slack.messages.filter(({ bot_id }) => bot_id);
  return [
    ...posts.map(({ metadata, recipient, thread_ts, text, ts }) => {
      const { key } = metadata.event_payload;
      const topic = thread_ts ? answerIn(name, thread_ts) : key;
      return { key, topic, granted: isColleague(recipient), text, at: Number(ts) * 1000 };
    }),
    ...mailbox.messages.flatMap((mail) =>
      mail.recipients.map((address) => {
        const [key, granted, at] = [keyOfMail(mail), isColleague(address), performance.timeOrigin + mail.receivedAt];
        return { key, topic: granted ? key : reminderTo(address), granted, text: mail.text, at };
      }),
    ),
  ];
}

async function deliveriesOf(db, { name, organization, ask }): Promise<Evidence['deliveries']> {
  const inbox = new Set<string>();
  for (let cursor = ''; cursor !== null; ) {
    const page = await ask('GET /inbox', undefined, { query: { limit: 200, ...(cursor && { cursor }) } });
    for (const { kind, id } of page.items) if (kind === 'unknown_send') inbox.add(id);
    cursor = page.nextCursor;
  }
  const where = { organizationId: organization.id, channel: { in: ['slack', 'email'] } };
  return (await db.delivery.findMany({ where })).map(({ id: key, channel, recipient, status }) => {
    const thread = channel === 'slack' && readAddress(recipient).thread;
    const topic = thread ? answerIn(name, thread) : isColleague(recipient) ? key : reminderTo(recipient);
    return { key, topic, status, inInbox: inbox.has(key) };
  });
}

async function actionsOf({ db, temporal }): Promise<Evidence['actions']> {
  const where = { type: { in: ['reminder', 'test_plan'] } };
  const isRunning = (id: string) =>
    temporal.workflow
      .getHandle(holdWorkflowId(id))
      .describe()
      .then(
        ({ status }) => status.name === 'RUNNING',
        () => false,
      );
  const actions = [];
  for (const { id, taskId, status, deliveries } of await db.action.findMany({ where, include: { deliveries: true } })) {
    const topic = taskId ? workOn(taskId) : reminderTo(deliveries[0].recipient);
    actions.push({ id, topic, status, waiting: status === 'held' && (await isRunning(id)) });
  }
  return actions;
}

export async function gatherEvidence(
  { servers, offices, teams, organizations }: World,
  fleet: Fleet,
): Promise<Evidence> {
  const { db } = servers;
  const outputs = await db.comment.findMany({ where: { kind: 'output' } });
  const spent = await db.alert.findMany({ where: { kind: 'budget_spent' } });
  const putOff = await db.taskRun.findMany({
    where: { dueAt: { not: null }, run: { revision: { finishedAt: null } } },
  });
  const hung = await db.alert.findMany({
    where: { kind: 'task_failed', resolvedAt: null, message: { startsWith: describeFailure('slow') } },
  });
  const received = [];
  for (const { id } of await db.task.findMany({ where: { teamId: teams.qa.id } })) {
    received.push({
      sourceId: (await teams.get({ id })).provenance?.sourceTaskId,
      drafts: await db.action.count({ where: { taskId: id } }),
      putOff: [...putOff, ...hung].some(({ taskId }) => taskId === id),
    });
  }
  const revisions = await db.runRevision.findMany({ select: { runId: true, number: true, status: true } });

  return {
    arrivals: [
      ...offices.flatMap(arrivalsAt),
      ...outputs.map(({ id, taskId, body, createdAt }) => {
        return { key: id, topic: workOn(taskId), granted: false, text: body, at: createdAt.getTime() };
      }),
    ],
    deliveries: (await Promise.all(offices.map((office) => deliveriesOf(db, office)))).flat(),
    revisions: revisions.map(({ number, ...revision }) => ({ ...revision, revision: number })),
    actions: await actionsOf(servers),
    received,
    budgets: organizations.map(({ name, budget, billed, organization }) => ({
      ...{ name, tokens: budget, billed },
      reached: spent.some(({ organizationId }) => organizationId === organization.id),
    })),
    audit: await fleet.cadre(['audit', 'verify']).exited,
  };
}
