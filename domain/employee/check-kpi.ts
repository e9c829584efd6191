import { parseWindow } from '../metrics/window.js';
import { checkExpression, checkName, kpisFor, type Report } from './check-names.js';
import type { EmployeeConfig, Kpi, Thresholds } from './config.js';

export function checkKpi({ measures, scorecard }: EmployeeConfig, key: string, kpi: Kpi, report: Report): void {
  const all = Object.entries(scorecard.kpis);
  const above = all.slice(
    0,
    all.findIndex(([each]) => each === key),
  );
  const subject = kpi.per?.subject;
  const usable = Object.entries(measures).filter(([, { by }]) => !subject || by === subject);
  const timed = Object.entries(measures).filter(([, { window }]) => parseWindow(window)?.length);
  const lengths = timed.flatMap(([name]) => [`${name}.days`, `${name}.months`]);
  const inputs = [...usable.map(([name]) => name), ...lengths, ...kpisFor(above, subject)];
  const what = `a measure${subject ? ` by ${subject}` : ''} or a KPI above this one`;
  const ratings = scorecard.scale.map(({ rating }) => rating);

  if (Object.hasOwn(measures, key)) report([], 'A measure has this key too. Rename one of them');
  if (!kpi.formula === !kpi.count) report([], 'Give either "formula" or "count"');
  checkName(report, ['category'], kpi.category, Object.keys(scorecard.categories), 'a category');
  checkExpression(report, ['formula'], kpi.formula, inputs, what);
  checkExpression(report, ['unless', 'when'], kpi.unless?.when, inputs, what);
  checkName(report, ['unless', 'rating'], kpi.unless?.rating, ratings, 'on the scale');
  checkName(
    report,
    ['per', 'among'],
    kpi.per?.among,
    usable.map(([name]) => name),
    `a measure by ${subject}`,
  );
  checkName(
    report,
    ['count', 'kpi'],
    kpi.count?.kpi,
    above.filter(([, { per }]) => per).map(([name]) => name),
    'a KPI with subjects above this one',
  );
  checkExpression(report, ['count', 'where'], kpi.count?.where, ['value'], 'known here');
  checkName(
    report,
    ['ratedBy'],
    kpi.ratedBy,
    all.filter(([, { thresholds }]) => thresholds).map(([name]) => name),
    'a KPI with thresholds',
  );
  checkThresholds(ratings, kpi.thresholds ?? {}, report);
}

export function checkThresholds(ratings: string[], thresholds: Thresholds, report: Report): void {
  let better = { floor: Infinity, ceiling: -Infinity };
  for (const rating of Object.keys(thresholds))
    checkName(report, ['thresholds', rating], rating, ratings, 'on the scale');
  for (const rating of ratings) {
    const band = thresholds[rating];
    if (!band) continue;
    const floor = band.min ?? band.above ?? -Infinity;
    const ceiling = band.max ?? band.below ?? Infinity;
    if (Object.keys(band).length === 0 || floor > ceiling)
      report(['thresholds', rating], 'Give a lower edge, an upper edge, or both in that order');
    else if (floor > better.floor || ceiling < better.ceiling)
      report(['thresholds', rating], 'This band must take in the band of the better rating');
    better = { floor, ceiling };
  }
}
