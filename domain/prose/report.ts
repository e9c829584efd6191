import type { Analysis } from '../analysis.js';
import type { Prose } from '../report/brief.js';
import { escapeMarkdown } from '../report/markdown.js';
import { labelOf, plainValue } from '../report/references.js';
import type { Metric } from '../results.js';
import { copiesExample } from './examples.js';
import { groundProse } from './ground.js';
import { printProse } from './print.js';
import { headlineMetrics, overallMetrics, type Sheet, sheetOf } from './sheet.js';

/** The name of the report's opening passage. It cannot be a KPI's key. */
export const SUMMARY = 'SUMMARY';

/** None is low enough to suppress a brief, or text from a source could talk a model into silence. */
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
  /** Why the gate rejected it. */
  problems?: string[];
}

/** The rated KPIs come first, in the order in which their reasons are asked for. */
export function reportSheet(analysis: Analysis): Sheet {
  return sheetOf(analysis.config.scorecard, [...ratedMetrics(analysis), ...headlineMetrics(analysis)]);
}

/** A KPI that borrows another's rating has no reason of its own. */
export function ratedMetrics(analysis: Analysis): Metric[] {
  return overallMetrics(analysis).filter(({ key, status }) => status && !analysis.config.scorecard.kpis[key]?.ratedBy);
}

interface PrintedPassage {
  name: string;
  markdown: string;
  problems: string[];
  /** A KPI's reason does not give that KPI's value, or the summary gives no fact's. */
  lacksValue: boolean;
}

/** A value that the model copied instead of referring to it. */
function hasValue({ scorecard }: Sheet, metric: Metric, markdown: string): boolean {
  const numbersIn = (text: string): number[] => (text.replaceAll(',', '').match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  const numbers = numbersIn(plainValue(scorecard, metric));
  return numbers.length > 0 && numbers.every((number) => numbersIn(markdown).includes(number));
}

/** For a short sentence that lacks only that. A fragment gets none, nor does a text that a bound may have cut. */
function withFullStop(text: string): string {
  const isSentence = text.length < 200 && /^\p{Lu}[^.!?]*(?: is | are |: )/u.test(text);
  return isSentence ? text.trimEnd().replace(/(?:[\d%}]|\d \p{L}+)$/u, '$&.') : text;
}

/** Code states each rating, ahead of the model's reason for it. So the gate reads the reason as being about that KPI. */
function printPassages(analysis: Analysis, passages: Passages): PrintedPassage[] {
  const sheet = reportSheet(analysis);
  const print = (name: string, metric?: Metric): PrintedPassage => {
    const { markdown, cited, problems } = printProse(sheet, withFullStop(passages[name] ?? ''));
    if (!markdown) problems.push('It is missing.');
    else if (!/[.!?]["')]?$/.test(markdown)) problems.push('End it with a whole sentence.');
    if (copiesExample(markdown)) problems.push('Leave out the advice of the example, which is for another business.');
    const wanted = metric ? [metric] : [...sheet.facts.values()];
    const lacksValue =
      wanted.some(({ value }) => value !== null) &&
      !wanted.some((each) => cited.includes(each) || hasValue(sheet, each, markdown));
    const lead = metric
      ? `- **${labelOf(sheet.scorecard, metric)}: ${escapeMarkdown(metric.status as string)}.** `
      : '';
    return { name, markdown: lead + markdown, problems, lacksValue };
  };
  return [print(SUMMARY), ...ratedMetrics(analysis).map((metric) => print(metric.key, metric))];
}

export function proseOf(analysis: Analysis, passages: Passages): Prose {
  const [summary = '', ...reasons] = printPassages(analysis, passages).map(({ markdown }) => markdown);
  return { summary, reasons };
}

/** The problems of each passage that has any. */
export function judgePassages(analysis: Analysis, passages: Passages): Map<string, string[]> {
  const judged = printPassages(analysis, passages).map(({ name, markdown, problems, lacksValue }) => {
    if (problems.length > 0) return [name, problems] as const;
    const remedy = name === SUMMARY ? 'State the most urgent fact, with its figure.' : `Give its value, as {${name}}.`;
    const unsaid = lacksValue ? [remedy] : [];
    return [name, [...groundProse(analysis, markdown), ...unsaid]] as [string, string[]];
  });
  return new Map(judged.filter(([, problems]) => problems.length > 0));
}

/** Why a draft may not be sent. */
export function judgeDraft(analysis: Analysis, { passages, unusable }: ProseDraft): string[] {
  if (unusable) return [unusable];
  const labelFor = (name: string): string => analysis.config.scorecard.kpis[name]?.label ?? 'The summary';
  return [...judgePassages(analysis, passages)].flatMap(([name, problems]) =>
    problems.map((problem) => `${labelFor(name)}: ${problem}`),
  );
}
