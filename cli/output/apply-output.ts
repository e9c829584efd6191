import { DateTime } from 'luxon';
import type { CaseResult } from '../../domain/evals/trial.js';
import { counted } from '../../domain/report/words.js';
import type { ReplayReport } from '../../store/replay/report.js';
import { forTerminal, replayForTerminal } from './replay-output.js';

export interface Applied {
  employee: string;
  /** `checked` is a dry run that would have been saved. */
  outcome: 'hired' | 'saved' | 'unchanged' | 'checked' | 'refused';
  /** The one now in force. */
  version: number | null;
  diff: { file: string; patch: string }[];
  /** The folder's own, as far as they need no model. */
  cases: Record<CaseResult['status'], number>;
  problems: string[];
  warnings: string[];
  replay: ReplayReport | null;
  nextRun: string | null;
}

function verdictOf({ employee, outcome, version, problems }: Applied): string {
  return {
    hired: `Hired ${employee}, as version 1. It is in shadow: its work is recorded, and nothing is sent.`,
    saved: `Saved ${employee} as version ${version}.`,
    unchanged: `${employee} is unchanged, at version ${version}.`,
    checked: `${employee} would be saved as version ${(version ?? 0) + 1}. Nothing was saved.`,
    refused: [`${employee} was not saved.`, ...problems.map((problem) => `  ${problem}`)].join('\n'),
  }[outcome];
}

export function appliedForTerminal(applied: Applied, timeZone: string): string {
  const { outcome, version, diff, cases, warnings, replay, nextRun } = applied;
  const next = nextRun && DateTime.fromISO(nextRun, { zone: timeZone, locale: 'en-US' }).toFormat("DDDD 'at' HH:mm, z");
  const sections = [
    // The whole of a new employee's files would bury the rest.
    ...(version === null || outcome === 'hired'
      ? [diff.map(({ file }) => `New: ${file}`).join('\n')]
      : diff.map(({ file, patch }) => `--- ${file}\n${patch.trimEnd()}`)),
    replay && replayForTerminal(replay),
    warnings.map((warning) => `Note: ${warning}`).join('\n'),
    [
      `Evals: ${cases.passed} of ${counted(cases.passed + cases.failed, 'case')} passed without a model.`,
      verdictOf(applied),
      ...(next ? [`Its next run is on ${next}.`] : []),
    ].join('\n'),
  ];
  return forTerminal(sections.filter(Boolean).join('\n\n'));
}
