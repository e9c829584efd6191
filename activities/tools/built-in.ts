import type { ToolServer } from '../../domain/tools/server.js';
import type { Settings } from '../../settings.js';
import type { Scope } from '../../store/scope.js';

/** Cadre's own servers, by the kind that `saveBuiltInServer` was given. Each may throw a Fault that says why it cannot open. */
export const BUILT_IN: Record<string, (scope: Scope, settings: Settings, ref: string) => Promise<ToolServer>> = {};
