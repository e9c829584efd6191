import type { Analysis } from '../../domain/analysis.js';
import { judgeAnalysis } from '../../domain/evals/judge-analysis.js';
import { judgeTask } from '../../domain/evals/judge-task.js';
import { type AnalysisTest, type CaseResult, skipped, type Trial } from '../../domain/evals/trial.js';
import { NO_MEMORY } from '../../domain/memory/memory.js';
import { mergeCollections } from '../../domain/merge-collections.js';
import { createDataset } from '../../domain/metrics/dataset.js';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import type { Collection } from '../../domain/records.js';
import { type StoredDay, scoreDay } from '../../domain/replay/score-day.js';
import { readExports } from '../sources/exports/read-exports.js';

/** Loads a stored run's day and what it was compared with, which only an added example has. */
export type DayLoader = (revisionId: string) => Promise<StoredDay>;

/** Never the organization's own, so that a case gives the same result wherever it is run. */
const SETTINGS = organizationSettingsSchema.parse({ timeZone: 'UTC', dateOrder: 'month-first' });

const FIRST_DAY = {
  inputsHash: '',
  aliases: {},
  memory: NO_MEMORY,
  missedDates: [],
  flags: [],
  nameOrganization: () => 'The company',
};

export async function readInputs({
  files,
  date,
}: {
  files: Record<string, string>;
  date: string;
}): Promise<Collection> {
  const modifiedAt = new Date(`${date}T06:00Z`);
  const exported = Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text), modifiedAt }));
  const collection = await readExports(exported, { settings: SETTINGS, date, heartbeat() {} });
  return mergeCollections([{ label: 'Exported files', collection, staleAfterDays: 7 }]);
}

export async function analysisOf(
  { config }: Pick<Trial, 'config'>,
  { input }: AnalysisTest,
  loadDay?: DayLoader,
): Promise<Analysis> {
  if ('revisionId' in input) {
    const { day, baseline } = await (loadDay as DayLoader)(input.revisionId);
    return scoreDay(config, day, baseline);
  }
  const data = createDataset(await readInputs(input), input.date, SETTINGS, {});
  return scoreDay(config, { ...FIRST_DAY, date: input.date, dataset: () => data }, null);
}

/** For a trial that is to be skipped, or needs no model. */
export async function judgeByRules(trial: Trial, loadDay?: DayLoader): Promise<CaseResult> {
  const { test, skip } = trial;
  if (skip) return skipped(trial, skip);
  return 'situation' in test
    ? judgeTask(trial, test)
    : judgeAnalysis(trial, test, await analysisOf(trial, test, loadDay));
}
