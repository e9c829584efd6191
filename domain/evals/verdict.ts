import { counted } from '../report/words.js';
import type { CaseResult, Plan } from './trial.js';

export const EVALUATION_PURPOSES = ['skill', 'baseline', 'change', 'recheck'] as const;
export const EVALUATION_STATUSES = ['queued', 'running', 'passed', 'failed'] as const;
export type Purpose = (typeof EVALUATION_PURPOSES)[number];

const MOST_PROBLEMS = 10;

const EARLIER =
  'This change edits or deletes that case, and fails it as it was. If it no longer applies, give the reason under `retired`.';

type Named = Pick<CaseResult, 'id' | 'title' | 'origin'>;

/** An example's id would tell a person nothing. */
export const nameOfCase = ({ id, title, origin }: Named): string => (origin === 'example' ? `“${title}”` : id);

/** The problems that are no single case's. */
export function generalProblems(problems: string[], results: Named[]): string[] {
  return problems.filter((problem) => !results.some((each) => problem.startsWith(`${nameOfCase(each)}:`)));
}

/** The ids of the cases that a model passed. */
export function answeredWell(results: CaseResult[]): string[] {
  return results.flatMap(({ id, part, status }) => (part === 'model' && status === 'passed' ? id : []));
}

function describe(result: CaseResult): string {
  const { origin, reasons } = result;
  return [`${nameOfCase(result)}:`, ...reasons.slice(0, 3), ...(origin === 'earlier' ? [EARLIER] : [])].join(' ');
}

export function tally(results: CaseResult[]): Record<CaseResult['status'], number> {
  const count = (status: CaseResult['status']): number => results.filter((each) => each.status === status).length;
  return { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
}

/** Why the results are not good enough. None if they are. A case that was skipped counts neither way. */
export function problemsIn(purpose: Purpose, { passRate }: Pick<Plan, 'passRate'>, results: CaseResult[]): string[] {
  const run = results.filter(({ status }) => status !== 'skipped');
  if (purpose === 'baseline' && run.length === 0)
    return ['No case could be run. Add one that needs no model to its pack, or connect a model.'];

  // An outage is not one of the misses that the pass rate allows for.
  const rated = run.filter(({ part, origin, unanswered }) => !unanswered && (part === 'model' || origin === 'example'));
  const { passed } = tally(rated);
  const isEnough = rated.length === 0 || passed / rated.length >= passRate;
  const failures = run.filter((each) => each.status === 'failed' && !(isEnough && rated.includes(each)));
  const more = failures.length - MOST_PROBLEMS;
  return [
    ...(isEnough || passRate === 1
      ? []
      : [`${passed} of ${counted(rated.length, 'rated case')} passed, and ${Math.round(passRate * 100)}% must.`]),
    ...failures.slice(0, MOST_PROBLEMS).map(describe),
    ...(more > 0 ? [`And ${more} more.`] : []),
  ];
}
