import { Fault } from '../../domain/errors.js';
import type { Settings } from '../../settings.js';
import { inChange } from '../audit/change.js';
import { environmentOf } from '../channels.js';
import { getEmployee } from '../employees.js';
import type { Reader, Scope } from '../scope.js';

export interface ClearedChannel {
  channel: string;
  name: string | null;
  employeeId: string | null;
  origin: 'portal' | 'environment';
}

/** Those that an owner has cleared, and those of SLACK_CHANNELS. */
export async function listCleared(reader: Reader, settings: Settings): Promise<ClearedChannel[]> {
  const { db, organizationId } = reader;
  const stored = await db.slackChannel.findMany({ where: { organizationId }, orderBy: { channel: 'asc' } });
  const { slackChannels = [] } = await environmentOf(reader, settings);
  return [
    ...stored.map((row) => ({ ...row, origin: 'portal' as const })),
    ...slackChannels
      .filter((channel) => !stored.some((row) => row.channel === channel))
      .map((channel) => ({ channel, name: null, employeeId: null, origin: 'environment' as const })),
  ];
}

export function clearChannel(scope: Scope, data: Omit<ClearedChannel, 'origin'>): Promise<void> {
  const { channel, name, employeeId } = data;
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    const employee = employeeId === null ? null : await getEmployee(change, employeeId);
    const where = { organizationId_channel: { organizationId, channel } };
    await db.slackChannel.upsert({ where, create: { ...data, organizationId }, update: data });
    const target = { type: 'slack_channel', id: channel, name: name ? `#${name}` : channel };
    audit({ action: 'slack.channel_cleared', target, after: { employee: employee?.name } });
  });
}

export function removeClearance(scope: Scope, channel: string): Promise<void> {
  return inChange(scope, async ({ db, organizationId, audit }) => {
    const { count } = await db.slackChannel.deleteMany({ where: { organizationId, channel } });
    if (count === 0)
      throw new Fault('not_found', 'That channel was not cleared here. One in SLACK_CHANNELS is removed there.');
    audit({ action: 'slack.channel_removed', target: { type: 'slack_channel', id: channel, name: channel } });
  });
}
