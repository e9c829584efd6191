import type { IsoDate } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import type { Assignment } from '../models/routing.js';
import type { Situation } from '../teamwork/situation.js';
import type { AnalysisCase, Case, TaskCase } from './case.js';

export const PARTS = ['rules', 'model'] as const;
export const CASE_STATUSES = ['passed', 'failed', 'skipped'] as const;

/**
 * - `own`: in the files that are tested;
 * - `example`: a person's decision that was added to the pack;
 * - `earlier`: as it was before the change, which edits or deletes it;
 * - `retired`: the same, but given up with a reason, so it is not run.
 */
export const ORIGINS = ['own', 'example', 'earlier', 'retired'] as const;

export interface TaskTest {
  situation: Situation;
  reply?: TaskCase['reply'];
  expect: TaskCase['expect'];
}

export interface AnalysisTest {
  /** Exports by file name, or the run whose snapshot it reads. */
  input: { files: Record<string, string>; date: IsoDate } | { revisionId: string };
  expect: AnalysisCase['expect'];
}

export interface Heading {
  id: string;
  title: string;
  /** A case is judged in up to two parts: what code can decide alone, and what needs a model. */
  part: (typeof PARTS)[number];
  origin: (typeof ORIGINS)[number];
}

/** One part of one case, with all that it is run under. It is plain JSON, so that a plan can be stored. */
export interface Trial extends Heading {
  config: EmployeeConfig;
  test: TaskTest | AnalysisTest;
  /** These two are in place of the plan's. */
  employeeId?: string;
  assignment?: Assignment;
  /** Why it is not run. */
  skip?: string | undefined;
}

export interface CaseResult extends Heading {
  status: (typeof CASE_STATUSES)[number];
  /** Why it failed or was skipped. */
  reasons: string[];
  /** The draft that was judged. */
  output?: string | undefined;
  /** No model answered, so the failure says nothing of the case. */
  unanswered?: boolean;
  /** The rehearsal that holds its model calls. */
  revisionId?: string;
}

export interface Plan {
  trials: Trial[];
  /** The share that must pass of the model's parts and the examples. Every other trial must. */
  passRate: number;
  /** Whose seat gives the models and whose budget pays. Null where no employee can. */
  employeeId: string | null;
  /** In place of the seat's present models. */
  assignment?: Assignment | undefined;
  /** A digest of what a new fallback leads to, so that a verdict on one model is not taken for another's. */
  fallback?: string | undefined;
}

const TEAM = { name: 'Product', offering: 'Web application' };

function situationOf({ task, parent, board }: TaskCase): Situation {
  const whole = ({ comments, ...fields }: TaskCase['task'], number: number): NonNullable<Situation['task']> => ({
    ...{ ...fields, id: `task-${number}`, number, status: 'in_progress' },
    comments: comments.map((text) => ({ by: 'person', kind: 'comment', text })),
  });
  const last = Math.max(1, ...board.map(({ number }) => number));
  return {
    ...{ cause: 'assigned', team: TEAM, task: whole(task, 1), isAssignee: true, mayAsk: true },
    ...{ request: null, thread: [], redraft: null, passages: [], lessons: [] },
    related: parent ? [{ ...whole(parent, last + 1), relation: 'parent' }] : [],
    board: board.map((card) => ({ ...card, id: `task-${card.number}` })),
  };
}

export function testOf(each: Case, inputs: (name: string) => Record<string, string>): Trial['test'] {
  return 'inputs' in each
    ? { input: { files: inputs(each.inputs), date: each.date }, expect: each.expect }
    : { situation: situationOf(each), reply: each.reply, expect: each.expect };
}

export function partsOf(test: Trial['test']): Trial['part'][] {
  const { output, prose, ...rest }: Partial<TaskCase['expect'] & AnalysisCase['expect']> = test.expect;
  const isRecorded = 'situation' in test && test.reply !== undefined;
  const byCode = isRecorded || Object.values(rest).some((expected) => expected !== undefined);
  return PARTS.filter((part) => (part === 'rules' ? byCode : !isRecorded && (output ?? prose)));
}

export function resultOf({ id, title, part, origin }: Heading, reasons: string[], output?: string): CaseResult {
  return { id, title, part, origin, status: reasons.length > 0 ? 'failed' : 'passed', reasons, output };
}

export function skipped(heading: Heading, reason: string): CaseResult {
  return { ...resultOf(heading, [reason]), status: 'skipped' };
}
