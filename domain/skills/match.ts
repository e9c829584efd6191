import type { TaskType } from '../board/tasks.js';
import type { EmployeeConfig } from '../employee/config.js';
import type { Tier } from '../models/request.js';
import { type Subject, skillsDescribing } from './by-description.js';
import type { Skill } from './skill.js';

type Skilled = Pick<EmployeeConfig, 'employee' | 'skills'>;

/** Of those that are switched on, the library's among them. */
export function skillIdsOf({ employee, skills }: Skilled): string[] {
  return employee.skills ?? skills.map(({ id }) => id);
}

/** Those that are switched on. */
export function skillsOf({ employee, skills }: Skilled): Skill[] {
  return skills.filter(({ id }) => employee.skills?.includes(id) ?? true);
}

/** Those with an action come first: the others only add know-how to them. */
export function skillsFor(config: Skilled, taskType: TaskType): Skill[] {
  return skillsOf(config)
    .filter(({ inputs, withheld }) => inputs.includes(taskType) && !withheld)
    .sort((a, b) => Math.sign(b.actions.length) - Math.sign(a.actions.length));
}

export interface Match {
  skill: Skill;
  why: string;
}

/**
 * Many skills are for reviews, and their instructions would contradict each other. So one that has triggers gives way
 * when the task does not call for it, as long as another is left to do the work.
 */
function matchTyped(config: Skilled, type: TaskType, subject: Subject): Match[] {
  const all = skillsFor(config, type).map((skill) => ({ skill, why: `It is for ${type} tasks.` }));
  const wanted = all.filter(
    ({ skill }) => skill.triggers.length === 0 || skillsDescribing([skill], subject).length > 0,
  );
  return wanted.some(({ skill }) => skill.actions.length > 0) ? wanted : all;
}

/** The skills of one run, and in words those that would have been among them. A chat has no type. */
export function matchSkills(
  config: Skilled,
  type: TaskType | undefined,
  subject: Subject,
): { used: Match[]; leftOut: string[] } {
  const on = skillsOf(config);
  const untyped = (withheld: boolean): Skill[] =>
    on.filter((skill) => skill.inputs.length === 0 && Boolean(skill.withheld) === withheld);
  const typed = type ? matchTyped(config, type, subject) : [];
  const waiting = [
    ...on.filter(({ inputs, withheld }) => withheld && type && inputs.includes(type)),
    ...skillsDescribing(untyped(true), subject).map(({ skill }) => skill),
  ];
  const gone = (config.employee.skills ?? []).filter((id) => !on.some((skill) => skill.id === id));
  return {
    used: [...typed, ...skillsDescribing(untyped(false), subject)],
    leftOut: [
      ...waiting.map(({ name, withheld }) => `The skill “${name}”. ${withheld}`),
      ...gone.map((id) => `The skill “${id}”. It is not in the library.`),
    ],
  };
}

/** Fast only if a skill says so and none asks for more. One that acts and names no tier asks for the usual. */
export function suggestedTier(skills: Skill[]): Tier | undefined {
  const tiers = skills
    .filter(({ actions, model_tier }) => model_tier || actions.length > 0)
    .map((each) => each.model_tier);
  if (tiers.includes('reasoning')) return 'reasoning';
  return tiers.length > 0 && !tiers.includes(undefined) ? 'fast' : undefined;
}
