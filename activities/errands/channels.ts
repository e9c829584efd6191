import type { OutsideChannel } from '../../domain/audiences.js';
import { Fault } from '../../domain/errors.js';
import { openChannel } from '../../integrations/channels/index.js';
import type { Workspace } from '../../integrations/channels/slack/workspace.js';
import type { Settings } from '../../settings.js';
import { loadChannelSetup } from '../../store/channels.js';
import type { Scope } from '../../store/scope.js';
import { rotateSecret } from '../../store/webhooks/endpoints.js';

export async function testChannel(
  scope: Scope,
  settings: Settings,
  { channel }: { channel: OutsideChannel },
): Promise<{ ok: boolean; message: string }> {
  const setup = await loadChannelSetup(scope, settings, channel);
  return setup ? (await openChannel(setup)).test() : { ok: false, message: 'It is not connected yet.' };
}

export async function findSlackChannel(
  scope: Scope,
  settings: Settings,
  { channel }: { channel: string },
): ReturnType<Workspace['channel']> {
  const setup = await loadChannelSetup(scope, settings, 'slack');
  if (setup?.channel !== 'slack') throw new Fault('conflict', 'Connect Slack first.');
  const { openWorkspace } = await import('../../integrations/channels/slack/workspace.js');
  return openWorkspace(setup).channel(channel);
}

/** Gives the new secret, which is shown once. The one that is kept beside it stays here. */
export function rotateWebhookSecret(
  scope: Scope,
  _: Settings,
  { id, overlap }: { id: string; overlap: boolean },
): Promise<string> {
  return rotateSecret(scope, id, overlap);
}
