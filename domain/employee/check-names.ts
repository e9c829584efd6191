import { compile, FUNCTION_NAMES, namesIn } from '../metrics/expression.js';
import type { Kpi } from './config.js';

/** Reports a problem at a path below the thing being checked. */
export type Report = (path: PropertyKey[], message: string) => void;

export function checkName(
  report: Report,
  path: PropertyKey[],
  name: string | undefined,
  known: readonly string[],
  what: string,
): void {
  if (name === undefined || known.includes(name)) return;
  const choices = known.filter((each) => !each.includes('.'));
  report(
    path,
    `"${name}" is not ${what}. ${choices.length > 0 ? `Use one of: ${choices.join(', ')}` : 'There is none to use'}`,
  );
}

export function checkExpression(
  report: Report,
  path: PropertyKey[],
  source: string | undefined,
  known: readonly string[],
  what: string,
): void {
  if (source === undefined) return;
  try {
    compile(source);
  } catch {
    report(path, `"${source}" is not a valid expression. Compare with ==, and put text in double quotes`);
    return;
  }
  const { variables, calls } = namesIn(source);
  for (const name of variables) checkName(report, path, name, known, what);
  for (const name of calls) checkName(report, path, name, FUNCTION_NAMES, 'a function');
}

/** The KPIs that have a value for this kind of subject, or overall. */
export function kpisFor(kpis: [string, Kpi][], subject: string | undefined): string[] {
  const fits = ({ per }: Kpi): boolean => !per || (subject ? per.subject === subject : per.overall);
  return kpis.filter(([, kpi]) => fits(kpi)).map(([key]) => key);
}
