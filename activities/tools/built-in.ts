import type { ToolServer } from '../../domain/tools/server.js';
import type { Settings } from '../../settings.js';
import { REPOSITORY_SERVER } from '../../store/repositories/repositories.js';
import { TRACKER_SERVER } from '../../store/repositories/trackers.js';
import type { Scope } from '../../store/scope.js';
import { openRepositoryTools } from '../repositories/repository-tools.js';
import { openTrackerTools } from '../repositories/tracker-tools.js';

/** Cadre's own servers, by the kind that `saveBuiltInServer` was given. Each may throw a Fault that says why it cannot open. */
export const BUILT_IN: Record<string, (scope: Scope, settings: Settings, ref: string) => Promise<ToolServer>> = {
  [REPOSITORY_SERVER]: openRepositoryTools,
  [TRACKER_SERVER]: openTrackerTools,
};
