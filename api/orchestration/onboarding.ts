import type { EmployeeConfig } from '../../domain/employee/config.js';
import type { Pack } from '../../domain/employee/pack.js';
import { checkSchedule } from '../../domain/employee/schedule.js';
import { folderSkillTrials, packEntries, trialsOf } from '../../domain/evals/plan.js';
import type { CaseResult } from '../../domain/evals/trial.js';
import { judgeByRules } from '../../integrations/evals/judge.js';
import { listConnections } from '../../store/connections.js';
import { isByPerson } from '../../store/employee-versions.js';
import { type Employee, refuseIfLeft } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import type { Reader } from '../../store/scope.js';
import { configInForce, validateAgainstLibrary } from '../../store/skills/in-force.js';

export interface Review {
  /** Of the folder's own cases, as far as they need no model. */
  results: CaseResult[];
  /** What will not take effect as its author may expect. */
  warnings: string[];
}

async function warningsOn(reader: Reader, { employee, skills }: EmployeeConfig, current?: Employee): Promise<string[]> {
  const connected = (await listConnections(reader)).map(({ name }) => name);
  const warnings = [
    ...employee.sources.flatMap(({ connection }) =>
      connected.includes(connection) ? [] : `The source ${connection} is not connected. Add it on the Sources page.`,
    ),
    ...skills.flatMap(({ id, withheld }) => (withheld ? `The skill ${id} is not used. ${withheld}` : [])),
  ];
  if (!current) return warnings;
  if (employee.team !== current.config.employee.team)
    warnings.push('A new `team` does not move an employee that has been hired.');
  if (isByPerson(current.version))
    warnings.push(
      `Version ${current.version.number} was saved in the portal. The folder replaces it, as the diff shows.`,
    );
  return warnings;
}

/** Checks a folder against the organization that it is for, and runs its cases. It stores nothing. */
export async function reviewPack(reader: Reader, pack: Pack, current?: Employee): Promise<Review> {
  if (current) refuseIfLeft(current);
  const own = await validateAgainstLibrary(reader, pack, current?.version.files as Pack | undefined);
  checkSchedule(own.employee.schedule, (await getOrganization(reader)).settings.timeZone, new Date());
  const config = await configInForce(reader, { config: own, managed: current?.managed });

  const results: CaseResult[] = [];
  for (const trial of [...trialsOf(packEntries(pack), config), ...folderSkillTrials(pack)])
    if (trial.part === 'rules') results.push(await judgeByRules(trial));
  return { results, warnings: await warningsOn(reader, config, current) };
}
