import type { ChannelSetup } from '../../domain/channel-setup.js';
import type { Channel } from './channel.js';

const TIMEOUT_MS = { slack: 10_000, email: 20_000 };

/** A provider's library is loaded when it is first needed, so that start-up does not pay for it. */
export async function openChannel(setup: ChannelSetup, timeoutMs = TIMEOUT_MS[setup.channel]): Promise<Channel> {
  if (setup.channel === 'slack') return (await import('./slack/index.js')).slackChannel(setup, timeoutMs);
  return (await import('./email/index.js')).emailChannel(setup, timeoutMs);
}
