import type { Analysis } from '../analysis.js';
import { reportRequest } from '../prose/report-prompt.js';
import { withDataQuality, writeBrief } from '../report/brief.js';
import { groundBrief } from '../report/ground-brief.js';
import { withoutFactLinks } from '../report/markdown.js';
import type { Flag, Metric } from '../results.js';
import { type AnalysisTest, type CaseResult, resultOf, type Trial } from './trial.js';
import { judgeWording, textOf } from './wording.js';

/** A value is written to two decimals. */
const TOLERANCE = 0.005;

const nameOf = (key: string, subject: string | null): string => (subject === null ? key : `${key}/${subject}`);

export const flagNames = (flags: Pick<Flag, 'rule' | 'subject'>[]): string[] =>
  flags.map(({ rule, subject }) => nameOf(rule, subject));

export const metricNamed = ({ metrics }: Analysis, name: string): Metric | undefined =>
  metrics.find(({ key, subject }) => nameOf(key, subject) === name);

function judgeFigures(analysis: Analysis, { ratings = {}, values = {} }: AnalysisTest['expect']): string[] {
  const unknown = [...new Set(Object.keys({ ...ratings, ...values }))].filter((name) => !metricNamed(analysis, name));
  const misrated = Object.entries(ratings).flatMap(([name, wanted]) => {
    const { status = wanted } = metricNamed(analysis, name) ?? {};
    return status === wanted ? [] : `${name} is ${status ?? 'unrated'}, and not ${wanted ?? 'unrated'}.`;
  });
  const miscomputed = Object.entries(values).flatMap(([name, wanted]) => {
    const { value = wanted } = metricNamed(analysis, name) ?? {};
    const agrees = value === null || wanted === null ? value === wanted : Math.abs(value - wanted) <= TOLERANCE;
    return agrees ? [] : `${name} is ${value?.toFixed(2) ?? 'without a value'}, and not ${wanted ?? 'without one'}.`;
  });
  return [...unknown.map((name) => `The analysis has no ${name}.`), ...misrated, ...miscomputed];
}

function judgeFlags(analysis: Analysis, { flags, withoutFlags = [] }: AnalysisTest['expect']): string[] {
  const raised = flagNames(analysis.flags);
  const unwanted = raised.filter((name) => withoutFlags.includes(name) || (flags && !flags.includes(name)));
  return [
    ...(flags ?? []).flatMap((name) => (raised.includes(name) ? [] : `The flag ${name} was not raised.`)),
    ...unwanted.map((name) => `The flag ${name} was raised, and must not be.`),
  ];
}

export function judgeAnalysis(trial: Trial, { expect }: AnalysisTest, analysis: Analysis): CaseResult {
  const brief = writeBrief(analysis);
  return resultOf(trial, [
    ...judgeFigures(analysis, expect),
    ...judgeFlags(analysis, expect),
    ...groundBrief(analysis, brief).problems.map((problem) => `The grounding gate would block the brief. ${problem}`),
    ...judgeWording('The brief', withoutFactLinks(withDataQuality(brief, analysis.findings)), expect.report),
    ...(expect.prompt ? judgeWording('The prompt', textOf(reportRequest(analysis).messages), expect.prompt) : []),
  ]);
}
