import { Fault } from '../../domain/errors.js';
import { keptResult } from '../../domain/tools/result.js';
import type { ToolServer as Line, ToolAnswer } from '../../domain/tools/server.js';
import { REFUSALS, TOOL_ERROR, type ToolUse } from '../../domain/tools/use.js';
import type { Arrival, Carrier } from '../../integrations/channels/channel.js';
import type { Settings } from '../../settings.js';
import type { Action } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';
import { callIn, findTool } from '../../store/tools/rows.js';
import { checkServer } from '../../store/tools/servers.js';
import { openServer } from './open.js';

function arrivalOf({ text, isError, providerId }: ToolAnswer): Arrival {
  return {
    outcome: 'sent',
    providerId: providerId ?? null,
    result: keptResult(text),
    ...(isError && { remark: TOOL_ERROR }),
  };
}

/** One action's call, as the delivery path sees it. The gate's last look comes between `prepare` and `send`. */
export async function toolChannel(scope: Scope, settings: Settings, action: Action): Promise<Carrier> {
  const { toolId, name, arguments: given } = callIn(action) as ToolUse;
  const invocation = { name, arguments: given, key: action.id };
  const server = (await findTool(scope, toolId))?.server;
  let line: Line;
  try {
    if (!server) return { timeoutMs: 0, send: async () => ({ outcome: 'refused', reason: REFUSALS.gone }) };
    line = await openServer(scope, settings, server);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { timeoutMs: 0, send: async () => ({ outcome: 'refused', reason: error.message }) };
  }
  const { find } = line;

  return {
    timeoutMs: line.timeoutMs,
    prepare: () => checkServer(scope, server, line),
    async send() {
      const outcome = await line.call(invocation);
      return outcome.outcome === 'sent' ? arrivalOf(outcome) : outcome;
    },
    ...(find && {
      async find() {
        const found = await find.call(line, invocation);
        return found.outcome === 'sent' ? arrivalOf(found) : found;
      },
    }),
    close: async () => line.close?.(),
  };
}
