import type { OutsideChannel } from '../domain/audiences.js';
import { type ChannelOutline, type ChannelSetup, outlineOf, type SlackOutline } from '../domain/channel-setup.js';
import { Fault } from '../domain/errors.js';
import type { Keyring } from '../domain/keyring.js';
import type { Settings } from '../settings.js';
import { change } from './audit/change.js';
import { openCredential } from './credentials.js';
import type { Credential } from './generated/client.js';
import type { Reader, Scope } from './scope.js';
import { findSecret, saveSecret } from './secrets.js';

export type ChannelConnection =
  | { origin: 'portal'; setup: ChannelOutline; savedAt: Date }
  | { origin: 'environment'; setup: ChannelOutline; savedAt: null }
  | { origin: 'none'; setup: null; savedAt: null };

function placeOf({ organizationId }: Reader, channel: OutsideChannel): { organizationId: string; name: string } {
  return { organizationId, name: `channel/${channel}` };
}

function fromEnvironment(channel: OutsideChannel, environment: Partial<Settings>): ChannelSetup | null {
  const { slackToken: token, slackApiUrl: apiUrl, smtpUrl: url, smtpFrom: from } = environment;
  const { slackSigningSecret: signingSecret, slackAppToken: appToken } = environment;
  if (channel === 'slack') return token ? { channel, token, apiUrl, signingSecret, appToken } : null;
  return url ? { channel, url, from } : null;
}

function connectionOf(
  keyring: Keyring,
  channel: OutsideChannel,
  stored: Credential | null | undefined,
  environment: Partial<Settings>,
): ChannelConnection {
  if (stored) {
    const setup = openCredential(keyring, stored) as ChannelOutline;
    if (setup.channel === 'slack') setup.apiUrl ??= environment.slackApiUrl;
    return { origin: 'portal', setup, savedAt: stored.savedAt };
  }
  // An API with a keyring of its own need not be given the bot's token either.
  const receives = !keyring.full && (environment.slackSigningSecret ?? environment.slackAppToken);
  const setup = fromEnvironment(channel, receives ? { ...environment, slackToken: 'withheld' } : environment);
  return setup
    ? { origin: 'environment', setup: outlineOf(setup), savedAt: null }
    : { origin: 'none', setup, savedAt: null };
}

/** The settings, if CADRE_ORG names this organization, and otherwise none. */
export async function environmentOf({ db, organizationId }: Reader, settings: Settings): Promise<Partial<Settings>> {
  return (await db.organization.count({ where: { id: organizationId, slug: settings.organization } })) ? settings : {};
}

/** The organization's stored connection, else the environment's, as far as the API may know it. */
export async function findChannel(
  scope: Scope,
  settings: Settings,
  channel: OutsideChannel,
): Promise<ChannelConnection> {
  const stored = await scope.db.credential.findUnique({ where: { organizationId_name: placeOf(scope, channel) } });
  return connectionOf(scope.keyring, channel, stored, await environmentOf(scope, settings));
}

export interface SlackApp {
  organizationId: string;
  setup: SlackOutline;
}

/** Each organization's Slack app. The demo comes last, so that it does not take the events of an app that it shares. */
export async function listSlackApps(
  { db, keyring }: Pick<Scope, 'db' | 'keyring'>,
  settings: Settings,
): Promise<SlackApp[]> {
  // One query, since each acknowledgement waits for it.
  const rows = await db.$queryRaw<({ id: string; slug: string } & Credential)[]>`
    SELECT organization.id, slug, credential.* FROM "Organization" organization
      LEFT JOIN "Credential" credential ON credential."organizationId" = organization.id AND credential.name = 'channel/slack'
    WHERE slug = ${settings.organization} OR credential.name IS NOT NULL ORDER BY demo, organization.id`;
  return rows.flatMap(({ id, slug, ...credential }) => {
    const stored = credential.name ? credential : null;
    const { setup } = connectionOf(keyring, 'slack', stored, slug === settings.organization ? settings : {});
    return setup?.channel === 'slack' ? { organizationId: id, setup } : [];
  });
}

/** With its token or password, so for a worker. */
export async function loadChannelSetup(
  scope: Scope,
  settings: Settings,
  channel: OutsideChannel,
): Promise<ChannelSetup | null> {
  const environment = await environmentOf(scope, settings);
  const stored = await findSecret<ChannelSetup>(scope.db, scope.keyring, placeOf(scope, channel));
  if (stored?.channel === 'slack') stored.apiUrl ??= environment.slackApiUrl;
  return stored ?? fromEnvironment(channel, environment);
}

/** Replaces the whole connection, so that a stored secret is never sent to a host that was chosen later. */
export function saveChannel(scope: Scope, setup: ChannelSetup): Promise<void> {
  const place = placeOf(scope, setup.channel);
  return change(scope, async (tx, audit) => {
    const replaces = (await tx.credential.count({ where: place })) > 0;
    await saveSecret(tx, scope.keyring, place, setup);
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
