import { isDeepStrictEqual } from 'node:util';
import { v7 } from 'uuid';
import type { IsoDate } from '../../domain/calendar.js';
import type { Directive } from '../../domain/memory/memory.js';
import type { Aliases } from '../../domain/names.js';
import type { OrganizationSettings } from '../../domain/organization-settings.js';
import { HALTED, refuseIfHalted } from '../actions/safety.js';
import { change } from '../audit/change.js';
import { putJson } from '../blobs.js';
import { listConnections, type SourceSetup } from '../connections.js';
import { type Employee, requireAnalyst } from '../employees.js';
import type { RunRevision, RunTrigger } from '../generated/client.js';
import { directivesInForce } from '../memory/recall.js';
import { getOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';
import { refuseIfPaused } from '../staff/pause.js';
import { loadAliases } from '../subjects.js';

/** How the organization's data was to be read when a revision was opened. */
export interface RunContext {
  settings: OrganizationSettings;
  aliases: Aliases;
  /** Those in force on the run's date. Left out where there are none, so that the hash is the same without them. */
  directives?: Directive[];
}

export interface RunRequest {
  employee: Employee;
  date: IsoDate;
  trigger: RunTrigger;
  /** Read instead of the organization's connection of the same name. */
  source?: SourceSetup;
  /** Set by a workflow that is running already, as one started by a Schedule is. */
  workflowId?: string;
}

/**
 * Finds or creates the day's run, and pins the inputs of its next revision. Only a person runs a day again: a Schedule
 * or a backfill that comes a second time gets the revision that is there, unless the kill switch cut that one off.
 */
export async function openRevision(
  scope: Scope,
  { employee, date, trigger, source, workflowId }: RunRequest,
): Promise<RunRevision> {
  const { organizationId } = scope;
  requireAnalyst(employee);
  await refuseIfHalted(scope);
  await refuseIfPaused(scope, employee.id);
  const context: RunContext = { settings: (await getOrganization(scope)).settings, aliases: await loadAliases(scope) };
  const directives = await directivesInForce(scope, employee, date);
  if (directives.length > 0) context.directives = directives;
  const connections = [...(source ? [source] : []), ...(await listConnections(scope))];
  const sources = employee.config.employee.sources.flatMap(({ connection }) => {
    const found = connections.find(({ name }) => name === connection);
    return found ? { name: found.name, type: found.type, config: found.config } : [];
  });
  const inputs = { employeeVersionId: employee.version.id, contextHash: await putJson(scope, context), sources };

  return change(scope, async (tx, audit) => {
    const key = { organizationId, employeeId: employee.id, date, trigger };
    await tx.run.createMany({ data: key, skipDuplicates: true });
    await tx.$queryRaw`SELECT 1 FROM "Run" WHERE "organizationId" = ${organizationId}::uuid
      AND "employeeId" = ${employee.id}::uuid AND kind = 'analysis' AND date = ${date} FOR NO KEY UPDATE`;
    const run = await tx.run.findUniqueOrThrow({
      where: { organizationId_employeeId_date_trigger: key },
      include: { revision: true },
    });
    const newest = run.revision;
    // A queued revision has read nothing yet, so it can serve this request as well.
    const waiting = newest?.status === 'queued' && isDeepStrictEqual({ ...newest, ...inputs }, { ...newest });
    const again = trigger === 'manual' || scope.actor.type === 'user' || newest?.problems.includes(HALTED);
    if (newest && (waiting || !again)) return newest;

    const id = v7();
    const number = (newest?.number ?? 0) + 1;
    const revision = await tx.runRevision.create({
      data: { id, organizationId, runId: run.id, number, workflowId: workflowId ?? `analysis/${id}`, ...inputs },
    });
    await tx.run.update({ where: { id: run.id }, data: { revisionId: id } });
    audit({
      action: 'run.requested',
      target: { type: 'run', id: run.id, name: `${employee.name}, ${date}` },
      teamId: employee.teamId,
      after: { trigger, revision: number },
    });
    return revision;
  });
}
