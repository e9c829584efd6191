import { BOARD_ACTION_TYPES } from '../actions/catalogue.js';
import type { Draft } from '../actions/proposal.js';
import type { Flag, Metric } from '../results.js';
import type { Wording } from './case.js';
import { flagNames } from './judge-analysis.js';
import type { Trial } from './trial.js';

/** Nobody decides on work in shadow. Whoever adds that to a pack vouches for it, as an approval would. */
export const LABELS = ['approved', 'edited', 'sent_back', 'rejected', 'shadow'] as const;
export type Label = (typeof LABELS)[number];

const MOST_STRUCK_LINES = 10;
/** A shorter line, such as a heading, may rightly come again. */
const SHORTEST_STRUCK_LINE = 30;

/** An approval stays one when its action is made void later, and only an approval has an edit distance. */
export function labelOf({ status, editDistance }: { status: string; editDistance: number | null }): Label | null {
  if (editDistance !== null) return editDistance > 0 ? 'edited' : 'approved';
  return status === 'rejected' || status === 'sent_back' ? status : null;
}

export const wasTaken = (label: Label): boolean => label !== 'rejected' && label !== 'sent_back';

interface Decided {
  label: Label;
  type: string;
  draft: Draft;
  edit: Draft | null;
}

function struckLines({ draft, edit }: Decided): string[] {
  const lines = edit ? draft.body.split('\n').map((line) => line.trim()) : [];
  const struck = lines.filter((line) => line.length >= SHORTEST_STRUCK_LINE && !edit?.body.includes(line));
  return struck.slice(0, MOST_STRUCK_LINES);
}

/** What was taken must come as the same kind of work, less what was struck out. What was turned down must not come again. */
export function expectOfWork(decided: Decided, { has, lacks }: Wording): Trial['test']['expect'] {
  if (!wasTaken(decided.label)) return { output: { has, lacks, unlike: decided.draft.body } };
  const action = BOARD_ACTION_TYPES.find((type) => type === decided.type);
  return { output: { action, has, lacks: [...lacks, ...struckLines(decided)] } };
}

function ratingsOf(metrics: Metric[]): Record<string, string | null> {
  return Object.fromEntries(
    metrics.flatMap(({ key, subject, status }) => (subject === null && status ? [[key, status]] : [])),
  );
}

/**
 * Taking a day's output vouches for its ratings and flags, and turning a flag down says that it should not be raised.
 * Null where the decision gives nothing to test.
 */
export function expectOfDay(
  { label, type }: Decided,
  day: { metrics: Metric[]; flags: Flag[]; about: Flag[]; prose: string | undefined },
  wording: Wording,
): Trial['test']['expect'] | null {
  const worded = wording.has.length + wording.lacks.length > 0;
  if (wasTaken(label))
    return { ratings: ratingsOf(day.metrics), flags: flagNames(day.flags), ...(worded && { prose: wording }) };
  if (type === 'flag' && day.about.length > 0) return { withoutFlags: flagNames(day.about) };
  return type === 'brief' && (day.prose || worded) ? { prose: { ...wording, unlike: day.prose } } : null;
}
