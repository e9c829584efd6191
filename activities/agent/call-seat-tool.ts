import type { RunEntry } from '../../domain/agent/transcript.js';
import { Fault } from '../../domain/errors.js';
import type { Json } from '../../domain/models/request.js';
import { titleOf } from '../../domain/tools/describe.js';
import type { SeatTool, Toolkit } from '../../domain/tools/offer.js';
import { keptResult } from '../../domain/tools/result.js';
import { routeCall } from '../../domain/tools/route-call.js';
import type { ToolServer as Line } from '../../domain/tools/server.js';
import { REFUSALS, type ToolUse } from '../../domain/tools/use.js';
import type { Settings } from '../../settings.js';
import type { Revision } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { findTool, refusalNow } from '../../store/tools/rows.js';
import { checkServer } from '../../store/tools/servers.js';
import { openServer } from '../tools/open.js';
import type { ToolResult } from './tools/tool.js';

export interface CallContext {
  scope: Scope;
  settings: Settings;
  revision: Revision;
  entries: RunEntry[];
  step: string;
}

async function read({ scope, settings, revision, step }: CallContext, use: ToolUse): Promise<ToolResult> {
  const title = titleOf(use);
  const failed = (why: string): ToolResult => ({
    outcome: `Could not read with ${title}. ${why}`,
    advice: `The call failed. ${why}`,
  });
  const refusal = (): Promise<string | null> => refusalNow(scope, revision.run.employeeId, use);
  const [server, before] = [(await findTool(scope, use.toolId))?.server, await refusal()];
  if (!server || before) return failed(before ?? REFUSALS.gone);

  let line: Line | undefined;
  try {
    line = await openServer(scope, settings, server);
    await checkServer(scope, server, line);
    const after = await refusal();
    if (after) return failed(after);
    const answer = await line.call({ name: use.name, arguments: use.arguments, key: `${revision.id}/${step}` });
    if (answer.outcome !== 'sent') return failed(answer.reason);
    const text = keptResult(answer.text);
    return answer.isError
      ? { outcome: `${title} reported an error`, text, advice: 'The tool reported an error.', outside: true }
      : { outcome: `Read with ${title}`, text, outside: true };
  } catch (error) {
    if (error instanceof Fault) return failed(error.message);
    throw error;
  } finally {
    await line?.close?.();
  }
}

/** A read runs here. Any other call ends the run as its proposal, and only the delivery path makes it. */
export async function callSeatTool(
  context: CallContext,
  kit: Toolkit,
  tool: SeatTool,
  given: Json,
): Promise<ToolResult> {
  const hasRead = context.entries.some(({ outside }) => outside);
  const routed = routeCall(kit, tool, given, hasRead);
  if ('advice' in routed)
    return { advice: routed.advice, outcome: `The model was told why it cannot call ${titleOf(tool)} so` };
  if ('read' in routed) return read(context, routed.read);
  const { propose: use, needsPerson } = routed;
  return {
    outcome: `Took the call of ${titleOf(use)} to the gate`,
    advice: 'It is proposed.',
    proposed: { use, needsPerson },
  };
}
