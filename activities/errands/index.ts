import { Fault } from '../../domain/errors.js';
import type { Settings } from '../../settings.js';
import type { Scope } from '../../store/scope.js';
import { findSlackChannel, rotateWebhookSecret, testChannel } from './channels.js';
import { testModel, understand } from './models.js';
import { changeRepository, checkForge, checkJiraProject } from './repositories.js';
import { chooseSkillRepository, pushSkill } from './skills.js';
import { finishConsent } from './sources.js';
import { checkToolServer, listTools } from './tools.js';

/**
 * All that the API can have a worker do with a credential. The caller's rights have been checked, but its input is not
 * trusted with one: no errand returns a stored secret, or sends it anywhere but where it was given for. Input and
 * result travel as JSON.
 */
const ERRANDS = {
  ...{ changeRepository, checkForge, checkJiraProject, checkToolServer, chooseSkillRepository, findSlackChannel },
  ...{ finishConsent, listTools, pushSkill, rotateWebhookSecret, testChannel, testModel, understand },
} satisfies Record<string, (scope: Scope, settings: Settings, input: never) => Promise<unknown>>;

export type Errands = typeof ERRANDS;

export async function doErrand(
  scope: Scope,
  settings: Settings,
  { name, input }: { name: string; input: unknown },
): Promise<unknown> {
  if (!Object.hasOwn(ERRANDS, name))
    throw new Fault('unavailable', 'The worker is of an older release than the API, and cannot do that. Upgrade it.');
  return ERRANDS[name as keyof Errands](scope, settings, input as never);
}
