import { z } from 'zod';
import { TASK_TYPES } from '../../domain/board/tasks.js';
import { analyzes, type EmployeeConfig } from '../../domain/employee/config.js';
import { monogramSchema } from '../../domain/employee/monogram-schema.js';
import { skillsOf } from '../../domain/skills/match.js';
import { MOST_SKILLS, skillId } from '../../domain/skills/skill.js';
import type { Employee } from '../../store/employees.js';
import { MOST_DOCUMENTS } from '../../store/staff/documents.js';
import { id, instant } from '../frame/fields.js';

export const employeeSummary = z
  .object({
    id: z.uuid(),
    slug: z.string(),
    name: z.string(),
    monogram: z.string(),
    teamId: z.uuid(),
    seatId: z.uuid(),
    managed: z.boolean(),
    version: z.int(),
    analyzes: z.boolean().describe('It has a scorecard, and so a daily run'),
    pausedAt: instant.nullable().describe('Set as well once it has left'),
    leftAt: instant.nullable(),
  })
  .meta({ id: 'Employee' });

export function summaryOf({ version, ...employee }: Employee): z.input<typeof employeeSummary> {
  return { ...employee, version: version.number, analyzes: analyzes(employee.config) };
}

export const skillSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    version: z.string(),
    description: z.string(),
    inputs: z.array(z.enum(TASK_TYPES)).describe('The types of task that it is used for'),
    body: z.string().describe('Markdown'),
    on: z.boolean(),
    withheld: z.string().optional().describe('Why it is not used at present, though it may be on'),
  })
  .meta({ id: 'EmployeeSkill' });

export function skillViews(config: EmployeeConfig): z.input<typeof skillSchema>[] {
  const on = skillsOf(config);
  return config.skills.map((skill) => ({ ...skill, on: on.includes(skill) }));
}

export const identitySchema = z
  .object({
    name: z.string().trim().min(1, 'Give a name').max(120),
    monogram: monogramSchema,
    persona: z.string().trim().max(4000).describe('Its voice and its boundaries, for every prompt'),
    skills: z.array(skillId).max(MOST_SKILLS).describe('The skills to switch on, from its folder or the library'),
  })
  .partial();

export const documentIds = z
  .array(id)
  .max(MOST_DOCUMENTS)
  .describe("Those of its team's files that it may read for a task");
