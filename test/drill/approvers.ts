import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, clientOf } from './client.js';
import { type Approval, type Decision, type Ledger, reminderTo, workOn } from './ledger.js';
import type { World } from './world.js';

const LOOK_EVERY_MS = 2000;

/** Taken in turn. Two decisions are made at once, one through each API, and none leaves it pending. */
const FATES: Decision[][] = [['approve'], ['approve', 'approve'], ['reject'], ['approve'], ['approve', 'reject'], []];

async function decide(ask: Client, approval: Approval, version: number, decision: Decision, first: number) {
  approval.asked.push({ decision, at: Date.now() });
  const endpoint = `POST /approvals/${approval.actionId}/decision`;
  const reply = await ask(endpoint, { decision, version }, { first, conflictIsFine: true });
  if (reply?.status === 200) approval.acknowledged.push(decision);
  if (reply) approval.outcomes.push(reply.body.outcome ?? reply.body.status);
}

/** Each organization's owner keeps deciding what waits, until `stop`. */
export function startApprovers({ organizations }: World, apiUrls: string[], ledger: Ledger) {
  const clients = organizations.map((organization) => clientOf(organization, apiUrls, ledger));
  const decisions: Promise<unknown>[] = [];
  let stopped = false;

  async function look(ask: Client) {
    const pending = (await ask('GET /approvals?status=pending&limit=200'))?.body.items ?? [];
    for (const { id: actionId, version, type, task, deliveries } of pending) {
      if (ledger.approvals.some((known) => known.actionId === actionId) || !(task || type === 'reminder')) continue;
      const topic = task ? workOn(task.id) : reminderTo(deliveries[0].recipient);
      const approval = { actionId, topic, asked: [], acknowledged: [], outcomes: [] };
      const turn = ledger.approvals.push(approval) - 1;
      const fate = FATES[turn % FATES.length];
      decisions.push(...fate.map((decision, api) => decide(ask, approval, version, decision, turn + api)));
    }
  }

  const looking = clients.map(async (ask) => {
    while (!stopped) await Promise.all([look(ask), sleep(LOOK_EVERY_MS)]);
    await look(ask);
  });

  return {
    async stop() {
      stopped = true;
      await Promise.all(looking);
      await Promise.all(decisions);
    },
  };
}
