import { type ActionType, GRANTABLE_TYPES } from '../actions/catalogue.js';
import { analyzes, type EmployeeConfig } from '../employee/config.js';
import { skillsOf } from '../skills/match.js';

/** Of the types that people approve and graduate, those that this employee's analyses and skills can lead to. */
export function proposableTypes(config: EmployeeConfig): ActionType[] {
  const { digestDay, allClear, reminders } = config.autonomy;
  const daily = ['brief', 'flag', digestDay && 'digest', allClear && 'all_clear', reminders && 'reminder'];
  const skilled = skillsOf(config).flatMap(({ actions }) => actions.map(({ type }) => type));
  // Any employee can be given a task, and writes up one that it has no skill for.
  const types = [...(analyzes(config) ? daily : []), ...skilled, 'write_up'];
  return GRANTABLE_TYPES.filter((type) => types.includes(type));
}
