import type { Analysis } from '../analysis.js';
import { escapeMarkdown } from '../report/markdown.js';
import { labelOf } from '../report/references.js';
import type { Metric } from '../results.js';
import { groundProse } from './ground.js';
import { printProse } from './print.js';
import { headlineMetrics, overallMetrics, type Sheet, sheetOf } from './sheet.js';

/** The name of the report's opening passage. It cannot be a KPI's key. */
export const SUMMARY = 'SUMMARY';

export const CONFIDENCES = { high: 0.95, medium: 0.8, low: 0.5 };

/** What a model wrote for a report, as it wrote it: the summary, and a reason under each rated KPI's key. */
export type Passages = Record<string, string>;

/** One try at a report's prose. */
export interface ProseDraft {
  passages: Passages;
  /** The model's own, which can only tighten the gate. */
  confidence: number;
  /** Why its reply could not be used at all. */
  unusable?: string;
}

/** A report's passages in Markdown. */
export interface Prose {
  summary: string;
  reasons: string[];
}

export function reportSheet(analysis: Analysis): Sheet {
  return sheetOf(analysis.config.scorecard, headlineMetrics(analysis));
}

export function ratedMetrics(analysis: Analysis): Metric[] {
  return overallMetrics(analysis).filter(({ status }) => status);
}

interface PrintedPassage {
  name: string;
  markdown: string;
  problems: string[];
}

/** Code states each rating, ahead of the model's reason for it. So the gate reads the reason as being about that KPI. */
function printPassages(analysis: Analysis, passages: Passages): PrintedPassage[] {
  const sheet = reportSheet(analysis);
  const print = (name: string, metric?: Metric): PrintedPassage => {
    const { markdown, cited, problems } = printProse(sheet, passages[name] ?? '');
    if (!markdown) problems.push('It is missing.');
    else if (metric && !cited.includes(metric) && !/\d/.test(markdown)) problems.push(`Give its value, as {${name}}.`);
    const lead = metric
      ? `- **${labelOf(sheet.scorecard, metric)}: ${escapeMarkdown(metric.status as string)}.** `
      : '';
    return { name, markdown: lead + markdown, problems };
  };
  return [print(SUMMARY), ...ratedMetrics(analysis).map((metric) => print(metric.key, metric))];
}

export function proseOf(analysis: Analysis, passages: Passages): Prose {
  const [summary = '', ...reasons] = printPassages(analysis, passages).map(({ markdown }) => markdown);
  return { summary, reasons };
}

/** The problems of each passage that has any. */
export function judgePassages(analysis: Analysis, passages: Passages): Map<string, string[]> {
  return new Map(
    printPassages(analysis, passages)
      .map(
        ({ name, markdown, problems }) =>
          [name, problems.length > 0 ? problems : groundProse(analysis, markdown)] as const,
      )
      .filter(([, problems]) => problems.length > 0),
  );
}
