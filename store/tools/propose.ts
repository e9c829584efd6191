import type { Proposal } from '../../domain/actions/proposal.js';
import { localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { JsonObject } from '../../domain/models/json.js';
import { draftOf } from '../../domain/tools/describe.js';
import { isRiskier, REFUSALS, riskOf, type ToolUse } from '../../domain/tools/use.js';
import { peopleWho } from '../actions/approvers.js';
import { loadStanding } from '../actions/autonomy.js';
import { propose } from '../actions/propose.js';
import { voidActions } from '../actions/states.js';
import type { Change } from '../audit/change.js';
import type { Action } from '../generated/client.js';
import { getOrganization } from '../organizations.js';
import { riskOfRepeat } from './repeats.js';
import { findTool, refusalNow } from './rows.js';

interface Occasion extends Pick<Proposal, 'key' | 'needsPerson' | 'inResponseTo'> {
  employeeId: string;
  revisionId: string;
  taskId?: string | undefined;
  /** Asked first, if they may approve. */
  requesterId?: string | null | undefined;
}

/** Puts a call through the gate. Null if its key has been proposed already. */
export async function proposeUse(change: Change, occasion: Occasion, use: ToolUse): Promise<Action | null> {
  const { employeeId, revisionId, requesterId, ...about } = occasion;
  const standing = await loadStanding(change, employeeId);
  const approvers = await peopleWho(change, 'actions.approve', standing.employee.teamId);
  const approverId = (approvers.find(({ id }) => id === requesterId) ?? approvers[0])?.id;
  const date = localDate(new Date(), (await getOrganization(change)).settings.timeZone);
  const draft = draftOf(use);
  const repeat = about.taskId && (await riskOfRepeat(change, about.taskId, use));
  const needsPerson = [repeat, about.needsPerson].filter(Boolean).join(' ') || undefined;
  const basis = use.byCode ? 'Code wrote the arguments.' : "The arguments fit the tool's schema.";
  const action = await propose(
    change,
    { standing, revisionId, date, approverId },
    {
      ...{ ...about, needsPerson, type: 'tool', draft, priority: 'medium', subject: null, subjectKind: null },
      ...{ evidence: { items: [], basis, tool: use }, confidence: use.byCode ? 1 : 0.9 },
      destinations: [{ channel: 'tool', recipient: use.server }],
    },
    null,
  );
  if (!action) return null;
  const where = { id: action.id };
  // The tool may have changed since the run began.
  const refusal = await refusalNow(change, employeeId, use);
  if (refusal) await voidActions(change, where, refusal);
  return change.db.action.update({ where, data: { toolId: (await findTool(change, use.toolId))?.id } });
}

interface CodeCall extends Occasion {
  server: { kind: string; ref: string };
  tool: string;
  arguments: JsonObject;
}

/** The same for a call that Cadre's own code makes in an employee's name. It moves no task, and starts no run. */
export async function proposeToolCall(
  change: Change,
  { server, tool: name, arguments: given, ...occasion }: CodeCall,
): Promise<Action | null> {
  const { db, organizationId } = change;
  const tool = await db.tool.findFirst({ where: { organizationId, name, server }, include: { server: true } });
  if (!tool) throw new Fault('not_found', REFUSALS.gone);
  const risk = isRiskier(riskOf(tool), 'read') ? riskOf(tool) : 'draft';
  const use = {
    toolId: tool.id,
    name,
    server: tool.server.name,
    hash: tool.hash,
    risk,
    arguments: given,
    byCode: true,
  };
  return proposeUse(change, occasion, use);
}
