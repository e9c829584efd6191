import type { SlackSetup } from '../../domain/channel-setup.js';
import type { Workspace } from '../../integrations/channels/slack/workspace.js';
import type { Settings } from '../../settings.js';
import { loadChannelSetup } from '../../store/channels.js';
import type { SlackEvent } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';

/** An event, with what it takes to act on it. */
export interface Occasion {
  scope: Scope;
  settings: Settings;
  event: SlackEvent;
  /** Null if Slack has been disconnected since. */
  slack: (Workspace & { setup: SlackSetup }) | null;
}

export async function connect(scope: Scope, settings: Settings, event: SlackEvent): Promise<Occasion> {
  const setup = await loadChannelSetup(scope, settings, 'slack');
  if (setup?.channel !== 'slack') return { scope, settings, event, slack: null };
  const { openWorkspace } = await import('../../integrations/channels/slack/workspace.js');
  return { scope, settings, event, slack: { ...openWorkspace(setup), setup } };
}
