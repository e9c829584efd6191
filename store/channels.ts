import type { OutsideChannel } from '../domain/audiences.js';
import type { ChannelSetup } from '../domain/channel-setup.js';
import { Fault } from '../domain/errors.js';
import type { Settings } from '../settings.js';
import { change } from './audit/change.js';
import { openCredential, sealCredential } from './credentials.js';
import type { Reader, Scope } from './scope.js';

export type ChannelConnection =
  | { origin: 'portal'; setup: ChannelSetup; savedAt: Date }
  | { origin: 'environment'; setup: ChannelSetup; savedAt: null }
  | { origin: 'none'; setup: null; savedAt: null };

function placeOf({ organizationId }: Reader, channel: OutsideChannel): { organizationId: string; name: string } {
  return { organizationId, name: `channel/${channel}` };
}

/** The organization's stored connection, else the environment's if CADRE_ORG names this organization. */
export async function findChannel(
  scope: Scope,
  settings: Settings,
  channel: OutsideChannel,
): Promise<ChannelConnection> {
  const { db, keyring, organizationId } = scope;
  const stored = await db.credential.findUnique({ where: { organizationId_name: placeOf(scope, channel) } });
  const isNamed = (await db.organization.count({ where: { id: organizationId, slug: settings.organization } })) > 0;
  const environment: Partial<Settings> = isNamed ? settings : {};
  const { slackToken: token, slackApiUrl: apiUrl, smtpUrl: url, smtpFrom: from } = environment;

  if (stored) {
    const setup = openCredential(keyring, stored) as ChannelSetup;
    if (setup.channel === 'slack') setup.apiUrl ??= apiUrl;
    return { origin: 'portal', setup, savedAt: stored.savedAt };
  }
  if (channel === 'slack' && token) return { origin: 'environment', setup: { channel, token, apiUrl }, savedAt: null };
  if (channel === 'email' && url) return { origin: 'environment', setup: { channel, url, from }, savedAt: null };
  return { origin: 'none', setup: null, savedAt: null };
}

export async function loadChannelSetup(
  scope: Scope,
  settings: Settings,
  channel: OutsideChannel,
): Promise<ChannelSetup | null> {
  return (await findChannel(scope, settings, channel)).setup;
}

/** Replaces the whole connection, so that a stored secret is never sent to a host that was chosen later. */
export function saveChannel(scope: Scope, setup: ChannelSetup): Promise<void> {
  const place = placeOf(scope, setup.channel);
  return change(scope, async (tx, audit) => {
    const where = { organizationId_name: place };
    const replaces = (await tx.credential.count({ where: place })) > 0;
    const data = { ...sealCredential(scope.keyring, place, setup), savedAt: new Date() };
    await tx.credential.upsert({ where, create: { ...place, ...data }, update: data });
    audit({
      action: replaces ? 'channel.replaced' : 'channel.connected',
      target: { type: 'channel', id: setup.channel, name: setup.channel },
    });
  });
}

export function removeChannel(scope: Scope, channel: OutsideChannel): Promise<void> {
  return change(scope, async (tx, audit) => {
    const { count } = await tx.credential.deleteMany({ where: placeOf(scope, channel) });
    if (count === 0) {
      throw new Fault('not_found', 'No such connection is stored. One from the environment is removed there.');
    }
    audit({ action: 'channel.removed', target: { type: 'channel', id: channel, name: channel } });
  });
}
