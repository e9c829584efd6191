import { isDeepStrictEqual } from 'node:util';
import { analyzes, type EmployeeConfig } from '../../domain/employee/config.js';
import type { Pack } from '../../domain/employee/pack.js';
import { folderSkillTrials, packEntries, skillTrials, trialsOf } from '../../domain/evals/plan.js';
import { readEvalPack } from '../../domain/evals/read-cases.js';
import type { Plan, Trial } from '../../domain/evals/trial.js';
import { skillIdsOf, skillsOf } from '../../domain/skills/match.js';
import { readSkillFolder, SKILLS_FOLDER } from '../../domain/skills/read-skill.js';
import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import type { EvaluationRef } from '../../domain/work.js';
import { type Employee, listEmployees } from '../employees.js';
import type { Reader } from '../scope.js';
import { configInForce } from '../skills/in-force.js';
import { listLayers } from '../skills/library.js';
import { listShelf } from '../skills/shelf.js';
import { trialsOfUsers } from './dependents.js';
import { openEvaluation } from './evaluations.js';
import { exampleEntries } from './pack-examples.js';

/** Whose models answer a skill's tests: one that has the skill, else one that works on tasks, else any. */
export async function findHost(reader: Reader, skillId?: string): Promise<Employee | undefined> {
  const present = await listEmployees(reader);
  const working = present.filter(({ pausedAt }) => !pausedAt);
  const has = ({ config }: Employee): boolean => skillIdsOf(config).some((id) => id === skillId);
  // A paused one answers nothing, so the tests fail rather than be skipped.
  return working.find(has) ?? working.find(({ config }) => !analyzes(config)) ?? working[0] ?? present[0];
}

/** A test that was written after the version that is gone back to cannot be held against it. */
function forRollback(trial: Trial): Trial {
  const skip = 'This goes back to a version that was in use before the test was written.';
  return trial.origin === 'earlier' ? { ...trial, origin: 'retired', skip } : trial;
}

/**
 * The skill's own tests, those of the version in use that it edits or deletes, and the packs of the employees that have
 * it. It refuses a skill or a test that cannot be read, with the file and the line.
 */
export async function openSkillEvaluation(
  reader: Reader,
  { id, files }: { id: string; files: SkillFiles },
): Promise<EvaluationRef> {
  const { db, organizationId } = reader;
  const { skill } = readSkillFolder(id, files);
  const used = await db.skillVersion.findMany({
    where: { organizationId, skill: { key: id }, liveAt: { not: null } },
    select: { files: true },
    orderBy: { number: 'desc' },
    take: 50,
  });
  const teamIds = (await listEmployees(reader)).map(({ teamId }) => teamId);
  const earlier = used[0]?.files ?? (await listShelf(reader, teamIds)).find((each) => each.id === id)?.original?.files;
  const trials = skillTrials(skill, files, earlier as SkillFiles | undefined, `${SKILLS_FOLDER}/${id}/`);
  const goesBack = used.some((version) => isDeepStrictEqual(version.files, files));
  const employeeId = (await findHost(reader, id))?.id ?? null;
  const plan = {
    trials: goesBack ? trials.map(forRollback) : [...trials, ...(await trialsOfUsers(reader, skill))],
    passRate: 1,
    employeeId,
  };
  return openEvaluation(reader, { purpose: 'skill', skillId: id }, plan);
}

/** The golden tests of the skills that an employee has in force, from its folder or the library. `config` is the one in force. */
export async function trialsOfSkills(reader: Reader, employee: Employee, config: EmployeeConfig): Promise<Trial[]> {
  const library = await listLayers(reader);
  const inForce = skillsOf(config);
  const fromLibrary = library.filter(({ skill }) => inForce.some((each) => isDeepStrictEqual(each, skill)));
  const isFolders = (skill: Skill): boolean => !fromLibrary.some(({ id }) => id === skill.id);
  return [
    ...folderSkillTrials(employee.version.files as Pack, undefined, isFolders),
    ...fromLibrary.flatMap(({ id, skill, files }) =>
      skillTrials(skill, files).map((trial) => ({ ...trial, id: `${id}/${trial.id}` })),
    ),
  ];
}

/** Its pack, the examples that people have added, and the golden tests of its skills. */
export async function planBaseline(reader: Reader, employee: Employee): Promise<Plan> {
  const pack = employee.version.files as Pack;
  const entries = [...packEntries(pack), ...(await exampleEntries(reader, employee.id))];
  const config = await configInForce(reader, employee);
  return {
    trials: [...trialsOf(entries, config), ...(await trialsOfSkills(reader, employee, config))],
    passRate: readEvalPack(pack).acceptance.passRate,
    employeeId: employee.id,
  };
}
