import { actionActivities } from './actions/index.js';
import { agentActivities } from './agent/index.js';
import { analysisActivities } from './analysis/index.js';
import { attachmentActivities } from './attachments/index.js';
import { backupActivities } from './backup.js';
import { careActivities } from './care.js';
import { sourceActivities } from './check-source.js';
import { evalActivities } from './evals/index.js';
import { replayActivities } from './replay/index.js';
import { trackerActivities } from './repositories/index.js';
import { errandActivities } from './run-errand.js';
import { searchActivities } from './search/index.js';
import { skillActivities } from './skills/index.js';
import { slackActivities } from './slack/index.js';
import type { Services } from './supervise.js';
import { toolActivities } from './tools/index.js';

export type { RevisionRef } from './step.js';

export type Activities = ReturnType<typeof analysisActivities> &
  ReturnType<typeof actionActivities> &
  ReturnType<typeof sourceActivities> &
  ReturnType<typeof errandActivities> &
  ReturnType<typeof searchActivities> &
  ReturnType<typeof skillActivities> &
  ReturnType<typeof trackerActivities> &
  ReturnType<typeof toolActivities> &
  ReturnType<typeof agentActivities> &
  ReturnType<typeof backupActivities> &
  ReturnType<typeof careActivities> &
  ReturnType<typeof evalActivities> &
  ReturnType<typeof attachmentActivities> &
  ReturnType<typeof replayActivities> &
  ReturnType<typeof slackActivities>;

export function createActivities(services: Services): Activities {
  return {
    ...analysisActivities(services),
    ...actionActivities(services),
    ...sourceActivities(services),
    ...errandActivities(services),
    ...searchActivities(services),
    ...skillActivities(services),
    ...trackerActivities(services),
    ...toolActivities(services),
    ...agentActivities(services),
    ...backupActivities(services),
    ...careActivities(services),
    ...evalActivities(services),
    ...replayActivities(services),
    ...slackActivities(services),
    ...attachmentActivities(services),
  };
}
