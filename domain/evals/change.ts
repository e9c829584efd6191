import { isDeepStrictEqual } from 'node:util';
import type { EmployeeConfig } from '../employee/config.js';
import { skillsOf } from '../skills/match.js';
import type { Trial } from './trial.js';

function promptOf(config: EmployeeConfig): object {
  const { charter, persona, employee } = config;
  return { charter, persona, skills: skillsOf(config), tiers: employee.tiers, budget: employee.promptTokens };
}

export function changesPrompt(before: EmployeeConfig, after: EmployeeConfig): boolean {
  return !isDeepStrictEqual(promptOf(before), promptOf(after));
}

/** The new prompt on the old thresholds and rules. A change to those is meant to change ratings, and is no regression. */
export function withPromptOf(
  before: EmployeeConfig,
  { charter, persona, skills, employee }: EmployeeConfig,
): EmployeeConfig {
  return { ...before, charter, persona, skills, employee };
}

/** Neither a prompt nor a model has a say in a rating or a flag. */
export function dependsOnPrompt({ part, test }: Trial): boolean {
  return part === 'model' || 'situation' in test || test.expect.prompt !== undefined;
}
