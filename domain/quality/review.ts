import type { Month } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import type { Dataset } from '../metrics/dataset.js';
import type { KpiValues } from '../metrics/kpis.js';
import type { Measured } from '../metrics/measure.js';
import type { Baseline } from '../results.js';

/** What the Data Quality checks look at. */
export interface Review {
  config: EmployeeConfig;
  data: Dataset;
  values: KpiValues;
  measures: Map<string, Measured>;
  provisionalMonth: Month | null;
  baseline: Baseline | null;
}

/** An employee hears only of the sources that its measures use. */
export function reads({ config }: Review, kind: string): boolean {
  return Object.values(config.measures).some((measure) => measure.kind === kind);
}
