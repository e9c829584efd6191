import type { TaskType } from '../board/tasks.js';
import type { EmployeeConfig } from '../employee/config.js';
import type { Skill } from './skill.js';

type Skilled = Pick<EmployeeConfig, 'employee' | 'skills'>;

/** Those that are switched on. */
export function skillsOf({ employee, skills }: Skilled): Skill[] {
  return skills.filter(({ id }) => employee.skills?.includes(id) ?? true);
}

/** Those with an action come first: the others only add know-how to them. */
export function skillsFor(config: Skilled, taskType: TaskType): Skill[] {
  return skillsOf(config)
    .filter(({ inputs }) => inputs.includes(taskType))
    .sort((a, b) => Math.sign(b.actions.length) - Math.sign(a.actions.length));
}
