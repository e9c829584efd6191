import type { Pack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import { changesPrompt } from '../../domain/evals/change.js';
import { judgeTask } from '../../domain/evals/judge-task.js';
import { packEntries, trialsOf } from '../../domain/evals/plan.js';
import type { Trial } from '../../domain/evals/trial.js';
import { TIERS } from '../../domain/models/request.js';
import { chooseRoutes } from '../../domain/models/routing.js';
import { listed } from '../../domain/report/words.js';
import type { Skill } from '../../domain/skills/skill.js';
import { assemble } from '../../domain/teamwork/assemble.js';
import type { Settings } from '../../settings.js';
import { type Employee, listEmployees } from '../employees.js';
import { assignmentOf, listRoutes } from '../models/routes.js';
import type { Reader } from '../scope.js';
import { configInForce } from '../skills/in-force.js';
import { findBaseline } from './evaluations.js';
import { passedByModel } from './proof.js';

// A skill or a connection is shared, so a change to it is a change to each employee that depends on it.

/** Each with the ids of the cases that a model passed in its baseline. */
async function listBaselined(reader: Reader): Promise<{ employee: Employee; passed: string[] }[]> {
  const found = [];
  for (const employee of await listEmployees(reader)) {
    const baseline = await findBaseline(reader, employee.id);
    if (baseline) found.push({ employee, passed: await passedByModel(reader, employee.id) });
  }
  return found;
}

/** The cases that the skill's users pass now. Their examples stay out, because the whole organization sees the results. */
export async function trialsOfUsers(reader: Reader, skill: Skill): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const { employee, passed } of await listBaselined(reader)) {
    const { id: employeeId, slug, managed, version } = employee;
    const [before, after] = [await configInForce(reader, employee), await configInForce(reader, employee, [skill])];
    // A managed employee keeps the skill that it was given, unless only the organization has one of that id.
    const keepsItsOwn = managed && before.skills.some(({ id, commit }) => id === skill.id && !commit);
    if (keepsItsOwn || !changesPrompt(before, after)) continue;
    for (const trial of trialsOf(packEntries(version.files as Pack), after)) {
      const { id, title, part, test } = trial;
      if (!('situation' in test)) continue;
      const [was, now] = [before, after].map((config) => JSON.stringify(assemble(config, test.situation).messages));
      const holds =
        part === 'model'
          ? passed.includes(id) && was !== now
          : judgeTask({ ...trial, config: before }, test).status === 'passed';
      if (holds) trials.push({ ...trial, id: `${slug}/${id}`, title: `${employee.name}: ${title}`, employeeId });
    }
  }
  return trials;
}

/** Another model under a connection's old name would reach its seats untested. */
export async function refuseModelSwap(reader: Reader, settings: Settings, id: string, model?: string): Promise<void> {
  const routes = await listRoutes(reader, settings);
  if (model === undefined || !routes.some((route) => route.id === id && route.model !== model)) return;
  const names: string[] = [];
  for (const { employee, passed } of await listBaselined(reader)) {
    const assignment = await assignmentOf(reader, employee.id);
    if (passed.length > 0 && TIERS.some((tier) => chooseRoutes(routes, assignment, tier)[0]?.id === id))
      names.push(employee.name);
  }
  if (names.length > 0)
    throw new Fault(
      'conflict',
      `This model passed the baseline of ${listed(names)}. Add the other model as a new connection, and give it to each seat: that runs the cases first.`,
    );
}
