import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import type { Pack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import { type Assignment, requireAllowlisted } from '../../domain/models/routing.js';
import { type Both, REPLAY_TIMEOUT_MS, replayWorkflowId, type Side } from '../../domain/replay/replay.js';
import { skillIdsOf } from '../../domain/skills/match.js';
import type { Skill } from '../../domain/skills/skill.js';
import type { Settings } from '../../settings.js';
import type { Employee } from '../../store/employees.js';
import { assignmentOf, listRoutes } from '../../store/models/routes.js';
import { openReplay } from '../../store/replay/open.js';
import type { Scope } from '../../store/scope.js';
import { configInForce, validateAgainstLibrary } from '../../store/skills/in-force.js';
import type { replay } from '../../workflows/index.js';
import { searchableBy } from '../../workflows/search.js';
import type { Workflows } from './analyses.js';
import { PATIENCE_MS } from './dispatch.js';

/** What is left out stays as it is. */
export interface Proposed {
  pack?: Pack | undefined;
  /** A draft, which is switched on for the replay. */
  skill?: Skill | undefined;
  models?: Assignment | undefined;
  withModel: boolean;
}

async function sidesOf(scope: Scope, settings: Settings, employee: Employee, proposed: Proposed): Promise<Both<Side>> {
  const { pack, skill } = proposed;
  const [present, routes] = await Promise.all([assignmentOf(scope, employee.id), listRoutes(scope, settings)]);
  const models = proposed.models ?? present;
  requireAllowlisted(routes, present, models);

  const config = pack ? await validateAgainstLibrary(scope, pack, employee.version.files as Pack) : employee.config;
  const on = skillIdsOf(config);
  const skills = skill ? [...new Set([...on, skill.id])] : config.employee.skills;
  const changed = { ...employee, config: { ...config, employee: { ...config.employee, skills } } };
  return {
    before: { config: await configInForce(scope, employee), models: present },
    after: { config: await configInForce(scope, changed, skill && [skill]), models },
  };
}

/** Gives the replay's id. The same request again makes up for a start that was lost. */
export async function startReplay(
  { temporal, taskQueue, settings }: Workflows & { settings: Settings },
  scope: Scope,
  employee: Employee,
  proposed: Proposed,
): Promise<string> {
  const { organizationId } = scope;
  const sides = await sidesOf(scope, settings, employee, proposed);
  const replayId = await openReplay(scope, employee, sides, proposed.withModel);
  const start = (): Promise<unknown> =>
    temporal.workflow.start<typeof replay>('replay', {
      args: [{ organizationId, replayId }],
      taskQueue,
      workflowId: replayWorkflowId(replayId),
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      workflowExecutionTimeout: REPLAY_TIMEOUT_MS,
      typedSearchAttributes: searchableBy({ organizationId, employeeId: employee.id }),
    });
  await temporal.withDeadline(Date.now() + 3 * PATIENCE_MS, start).catch((cause: unknown) => {
    if (!(cause instanceof WorkflowExecutionAlreadyStartedError))
      throw new Fault('unavailable', 'Temporal was not reached, so the replay has not begun. Try again.', { cause });
  });
  return replayId;
}
