import { type ActionType, GRANTABLE_TYPES } from '../actions/catalogue.js';
import { analyzes, type EmployeeConfig } from '../employee/config.js';
import { skillsOf } from '../skills/match.js';

/** Of the types that people approve and graduate, those that this employee's analyses and skills can lead to. */
export function proposableTypes(config: EmployeeConfig): ActionType[] {
  const { digestDay, allClear, reminders } = config.autonomy;
  const daily = ['brief', 'flag', digestDay && 'digest', allClear && 'all_clear', reminders && 'reminder'];
  const skilled = skillsOf(config).flatMap(({ actions }) => actions.map(({ type }) => type));
  const types = [...(analyzes(config) ? daily : []), ...skilled];
  return GRANTABLE_TYPES.filter((type) => types.includes(type));
}
