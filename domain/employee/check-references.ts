import { VIEWS } from '../metrics/views/index.js';
import { parseWindow, WINDOW_SPELLINGS } from '../metrics/window.js';
import { REFERENCE, REFERENCE_PARTS } from '../report/references.js';
import { RULE_PROPERTIES } from '../scorecard/escalation.js';
import { checkKpi } from './check-kpi.js';
import { checkExpression, checkName, kpisFor, type Report } from './check-names.js';
import { analyzes, type EmployeeConfig, type Measure, type Rule } from './config.js';
import type { Problem } from './yaml-file.js';

function withProperties(keys: string[], properties: string[]): string[] {
  return keys.flatMap((key) => [key, ...properties.map((property) => `${key}.${property}`)]);
}

function checkMeasure(measure: Measure, report: Report): void {
  const view = VIEWS[measure.kind];
  const window = parseWindow(measure.window);
  if (!window || !view.windows.includes(window.type))
    report(
      ['window'],
      `A ${measure.kind} measure takes ${view.windows.map((type) => WINDOW_SPELLINGS[type]).join(' or ')}`,
    );
  if ((measure.aggregate === 'count') !== (measure.of === undefined))
    report(['aggregate'], 'Every aggregate but count needs "of", and count takes none');
  for (const field of ['where', 'of'] as const)
    checkExpression(report, [field], measure[field], view.fields, `a field of ${measure.kind} records`);
  checkName(report, ['by'], measure.by, view.subjects, `a subject of ${measure.kind} records`);
}

function checkRule({ scorecard }: EmployeeConfig, rule: Rule, report: Report): void {
  const all = Object.entries(scorecard.kpis);
  const visible = kpisFor(all, rule.each);
  const what = rule.each ? `a KPI for each ${rule.each}` : 'a KPI with an overall value';
  checkName(
    report,
    ['kpi'],
    rule.kpi,
    visible.filter((key) => !rule.each || scorecard.kpis[key]?.per),
    what,
  );
  checkName(
    report,
    ['largest'],
    rule.largest,
    all.filter(([, { per }]) => per).map(([key]) => key),
    'a KPI with subjects',
  );
  checkExpression(report, ['when'], rule.when, withProperties(visible, RULE_PROPERTIES), what);
  for (const [, rating] of rule.when.matchAll(/status\s*[=!]=\s*"([^"]*)"/g))
    checkName(
      report,
      ['when'],
      rating,
      scorecard.scale.map((step) => step.rating),
      'on the scale',
    );

  const references = [...withProperties(visible, REFERENCE_PARTS), ...(rule.each ? ['subject'] : [])];
  for (const field of ['message', 'next'] as const)
    for (const [, name] of rule[field].matchAll(REFERENCE)) checkName(report, [field], name, references, what);
}

function checkPresentation({ measures, scorecard }: EmployeeConfig, report: Report): void {
  const all = Object.entries(scorecard.kpis);
  const ratings = scorecard.scale.map(({ rating }) => rating);
  const monthly = Object.entries(measures).filter(([, { kind }]) =>
    VIEWS[kind].windows.some((type) => type.startsWith('months')),
  );
  if (new Set(ratings).size < ratings.length) report(['scale'], 'A rating is there twice');
  for (const [index, { kpis, flags }] of scorecard.questions.entries()) {
    for (const key of kpis)
      checkName(report, ['questions', index, 'kpis'], key, kpisFor(all, undefined), 'a KPI with an overall value');
    for (const rating of Object.values(flags ?? {}))
      checkName(report, ['questions', index, 'flags'], rating, ratings, 'on the scale');
  }
  for (const [index, chart] of scorecard.charts.entries()) {
    for (const key of chart.kpis ?? [])
      checkName(report, ['charts', index, 'kpis'], key, Object.keys(scorecard.kpis), 'a KPI');
    for (const key of chart.monthly ?? [])
      checkName(
        report,
        ['charts', index, 'monthly'],
        key,
        monthly.map(([name]) => name),
        'a measure that can be taken by month',
      );
  }
}

function checkProfile(config: EmployeeConfig, library: string[] | undefined, report: Report): void {
  const { sources, skills = [] } = config.employee;
  if (analyzes(config) && sources.length === 0) report(['sources'], 'An employee with KPIs needs at least one source');
  if (!library) return;
  const known = [...config.skills.map(({ id }) => id), ...library];
  for (const [index, id] of skills.entries())
    checkName(report, ['skills', index], id, known, 'a skill in the folder or the library');
}

/**
 * What a schema cannot see: that each name stands for something, and each expression can be read. A problem's path
 * starts with its file's property in the configuration.
 */
export function checkReferences(config: EmployeeConfig, library?: string[]): Problem[] {
  const issues: Problem[] = [];
  const at =
    (...base: PropertyKey[]): Report =>
    (path, message) => {
      issues.push({ path: [...base, ...path], message });
    };
  checkProfile(config, library, at('employee'));
  for (const [key, measure] of Object.entries(config.measures)) checkMeasure(measure, at('measures', key));
  for (const [key, kpi] of Object.entries(config.scorecard.kpis))
    checkKpi(config, key, kpi, at('scorecard', 'kpis', key));
  checkPresentation(config, at('scorecard'));
  for (const [key, rule] of Object.entries(config.escalation)) checkRule(config, rule, at('escalation', key));
  return issues;
}
