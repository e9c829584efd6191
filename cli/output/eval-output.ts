import type { CaseResult } from '../../domain/evals/trial.js';
import { generalProblems, nameOfCase, tally } from '../../domain/evals/verdict.js';
import { printable } from '../../domain/report/tokens.js';
import { colors } from './colors.js';

export interface Outcome {
  kind: 'employee' | 'skill';
  name: string;
  results: CaseResult[];
  /** Why it failed. */
  problems: string[];
}

const PAINT = { passed: colors.green, failed: colors.red, skipped: colors.dim };

function describeCounts(results: CaseResult[]): string {
  const { passed, failed, skipped } = tally(results);
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}

/** One in which nothing was run has not passed. */
function statusOf({ results, problems }: Pick<Outcome, 'results' | 'problems'>): CaseResult['status'] {
  if (problems.length > 0) return 'failed';
  return results.every(({ status }) => status === 'skipped') ? 'skipped' : 'passed';
}

function linesOf(outcome: Outcome): string[] {
  const { kind, name, results, problems } = outcome;
  const status = statusOf(outcome);
  const failures = results.filter((each) => each.status === 'failed');
  const general = generalProblems(problems, results);
  return [
    `${PAINT[status](status.padEnd(7))} ${printable(name)} (${kind}): ${results.length > 0 ? describeCounts(results) : 'no cases'}`,
    ...general.map((problem) => `  ${printable(problem)}`),
    ...failures.flatMap((each) => [
      `  ${printable(nameOfCase(each))}${each.part === 'model' ? ', by the model' : ''}`,
      ...each.reasons.map((reason) => `    ${printable(reason)}`),
    ]),
  ];
}

/** Gives the exit status. */
export function printOutcomes(outcomes: Outcome[], json = false): number {
  const all = outcomes.flatMap(({ results }) => results);
  const isFailed = outcomes.some(({ problems }) => problems.length > 0);
  if (json) {
    const subjects = outcomes.map((outcome) => ({
      ...{ ...outcome, status: statusOf(outcome) },
      results: outcome.results.map(({ id, title, part, status, reasons, output }) => ({
        id,
        title,
        part,
        status,
        reasons,
        output,
      })),
    }));
    console.log(
      JSON.stringify(
        {
          status: statusOf({ results: all, problems: outcomes.flatMap(({ problems }) => problems) }),
          counts: tally(all),
          subjects,
        },
        null,
        2,
      ),
    );
  } else {
    const skips = new Set(all.flatMap(({ status, reasons }) => (status === 'skipped' ? reasons : [])));
    console.log(
      [
        ...outcomes.flatMap(linesOf),
        '',
        `${describeCounts(all)}.`,
        ...[...skips].map((why) => `Skipped: ${printable(why)}`),
      ].join('\n'),
    );
  }
  return isFailed ? 1 : 0;
}
