import { Fault } from '../../domain/errors.js';
import { TEST_EVENT } from '../../domain/webhooks/events.js';
import { closeBreaker } from '../actions/breakers.js';
import { HALTED, haltedSince } from '../actions/safety.js';
import { type AuditEntry, type Change, inChange } from '../audit/change.js';
import type { Webhook } from '../generated/client.js';
import { lockOrganization } from '../organizations.js';
import { requireFeature } from '../plans/entitlements.js';
import type { Reader, Scope } from '../scope.js';
import { forgetAddress, saveAddress, withAddress } from './address.js';
import { intentsFor } from './announce.js';
import { forgetSecrets, issueSecret, signingSecrets } from './secrets.js';

const MOST_WEBHOOKS = 20;
const OVERLAP_MS = 86_400_000;

type WebhookFields = Pick<Webhook, 'name' | 'url' | 'events' | 'allowPrivate' | 'dropsRepeats' | 'paused'>;

const about = ({ id, name }: Webhook): Pick<AuditEntry, 'target'> => ({ target: { type: 'webhook', id, name } });

/** The host alone: the rest of an address is often a secret of the receiver's. */
function logged({ name, url, events, allowPrivate, dropsRepeats, paused }: Webhook): object {
  return { name, host: new URL(url).host, events, allowPrivate, dropsRepeats, paused };
}

/** With its whole address. */
export async function getWebhook(
  { db, organizationId, keyring }: Reader & Pick<Scope, 'keyring'>,
  id: string,
): Promise<Webhook> {
  const webhook = await db.webhook.findUnique({ where: { id, organizationId, removedAt: null } });
  if (!webhook) throw new Fault('not_found', 'There is no such endpoint. It may have been removed.');
  return withAddress({ db, keyring }, webhook);
}

/** The lock is the one that a send's claim shares, so once a pause or a removal has returned, no send begins. */
function changeWebhook<T>(
  scope: Scope,
  id: string,
  work: (change: Change, webhook: Webhook) => Promise<T>,
): Promise<T> {
  return inChange(scope, async (change) => {
    await lockOrganization(change.db, change.organizationId);
    return work(change, await getWebhook({ ...scope, ...change }, id));
  });
}

export function addWebhook(scope: Scope, fields: WebhookFields): Promise<Webhook & { secret: string }> {
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockOrganization(db, organizationId);
    await requireFeature(change, 'webhooks');
    if ((await db.webhook.count({ where: { organizationId, removedAt: null } })) >= MOST_WEBHOOKS)
      throw new Fault('conflict', `An organization can have ${MOST_WEBHOOKS} endpoints. Remove one first.`);
    const webhook = { ...(await db.webhook.create({ data: { ...fields, url: '', organizationId } })), url: fields.url };
    await saveAddress(db, scope.keyring, webhook, fields.url);
    audit({ action: 'webhook.added', ...about(webhook), after: logged(webhook) });
    return { ...webhook, secret: await issueSecret(change, scope.keyring, webhook, []) };
  });
}

export function editWebhook(scope: Scope, id: string, edits: Partial<WebhookFields>): Promise<void> {
  return changeWebhook(scope, id, async (change, before) => {
    const { url = before.url, ...data } = edits;
    const after = { ...(await change.db.webhook.update({ where: { id }, data })), url };
    if (JSON.stringify(after) === JSON.stringify(before)) return;
    if (url !== before.url) {
      await saveAddress(change.db, scope.keyring, before, url);
      await closeBreaker(change, { channel: 'webhook', webhookId: id });
    }
    change.audit({ action: 'webhook.updated', ...about(after), before: logged(before), after: logged(after) });
  });
}

/** With `overlap`, the present secret signs beside the new one for a day, so that the receiver can change over. */
export function rotateSecret(scope: Scope, id: string, overlap: boolean): Promise<string> {
  return changeWebhook(scope, id, async (change, webhook) => {
    const kept = (await signingSecrets(change, scope.keyring, webhook)).slice(0, overlap ? 1 : 0);
    const overlapEndsAt = overlap ? new Date(Date.now() + OVERLAP_MS) : null;
    await change.db.webhook.update({ where: { id }, data: { overlapEndsAt } });
    change.audit({ action: 'webhook.secret_rotated', ...about(webhook), after: { overlap } });
    return issueSecret(change, scope.keyring, webhook, kept);
  });
}

/** Like a replay, it does not wait for an open breaker. Gives the delivery's id. */
export function queueTest(scope: Scope, id: string): Promise<string> {
  return changeWebhook(scope, id, async (change, webhook) => {
    await requireFeature(change, 'webhooks');
    if (await haltedSince(change)) throw new Fault('conflict', HALTED);
    if (webhook.paused) throw new Fault('conflict', 'The endpoint is paused. Resume it first.');
    const data = intentsFor([webhook], { type: TEST_EVENT, data: { webhookId: id }, path: '/channels/webhooks' });
    await change.db.delivery.createMany({ data });
    await closeBreaker(change, { channel: 'webhook', webhookId: id });
    change.audit({ action: 'webhook.tested', ...about(webhook) });
    return data[0]?.id as string;
  });
}

export function removeWebhook(scope: Scope, id: string): Promise<void> {
  return changeWebhook(scope, id, async (change, webhook) => {
    const { db, audit } = change;
    await db.webhook.update({ where: { id }, data: { removedAt: new Date(), url: '', paused: false } });
    await db.delivery.updateMany({
      where: { webhookId: id, status: { in: ['pending', 'dead', 'unknown'] } },
      data: { status: 'cancelled', reason: 'The endpoint was removed.' },
    });
    await forgetSecrets(change, webhook);
    await forgetAddress(change, webhook);
    await closeBreaker(change, { channel: 'webhook', webhookId: id });
    audit({ action: 'webhook.removed', ...about(webhook), before: logged(webhook) });
  });
}
