import type { EmployeeConfig } from '../employee/config.js';
import type { Plan, Trial } from './trial.js';

/** Each configuration stands once, and a trial gives its position. An older plan holds it in each trial. */
export interface StoredPlan extends Omit<Plan, 'trials'> {
  configs?: EmployeeConfig[];
  trials: (Omit<Trial, 'config'> & { config: number | EmployeeConfig })[];
}

export function foldPlan({ trials, ...plan }: Plan): StoredPlan {
  const texts = new Map([...new Set(trials.map(({ config }) => config))].map((each) => [each, JSON.stringify(each)]));
  const distinct = [...new Set(texts.values())];
  return {
    ...plan,
    configs: distinct.map((text) => JSON.parse(text)),
    trials: trials.map((trial) => ({ ...trial, config: distinct.indexOf(texts.get(trial.config) as string) })),
  };
}

export function unfoldPlan({ configs = [], trials, ...plan }: StoredPlan): Plan {
  const configOf = (config: number | EmployeeConfig): EmployeeConfig =>
    typeof config === 'number' ? (configs[config] as EmployeeConfig) : config;
  return { ...plan, trials: trials.map((trial) => ({ ...trial, config: configOf(trial.config) })) };
}
