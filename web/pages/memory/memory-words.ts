import type { Scorecard } from '../../../domain/employee/config.js';
import { formatBand } from '../../../domain/report/figures.js';
import { listed } from '../../../domain/report/words.js';
import type { ItemOf } from '../../data/queries.js';
import type { Worded } from '../actions/action-words.js';

export type Directive = ItemOf<'GET /api/v1/employees/{id}/directives'>;
export type Insight = ItemOf<'GET /api/v1/employees/{id}/insights'>;

/** What a person wants of a directive. Two of them are overrides. */
export const PURPOSES = {
  context: {
    kind: 'context',
    title: 'Give context',
    hint: 'The brief quotes it beside a flag that it is about, and a model reads it.',
  },
  suppress: {
    kind: 'suppress',
    title: 'Hold a flag back',
    hint: 'Nobody is told of the flag. The brief still lists it as held back.',
  },
  target: {
    kind: 'target',
    title: 'Set a target',
    hint: 'The other bands widen only as far as they must to take it in.',
  },
  priority: { kind: 'override', title: "Override a flag's priority", hint: 'The priority decides who is told.' },
  thresholds: {
    kind: 'override',
    title: "Override a KPI's bands",
    hint: 'A value takes the best rating whose band holds it.',
  },
} as const;
export type Purpose = keyof typeof PURPOSES;

export function purposeOf({ kind, priority }: Pick<Directive, 'kind' | 'priority'>): Purpose {
  return kind !== 'override' ? kind : priority ? 'priority' : 'thresholds';
}

/** What a directive does, in a line. */
export function effectOf(directive: Directive, scorecard: Scorecard | undefined): string {
  const { about, rule, kpi, priority, target, thresholds } = directive;
  const own = scorecard?.kpis[kpi ?? '']?.unit ?? 'ratio';
  // A currency belongs to a run, so money is shown bare.
  const unit = own === 'money' ? 'ratio' : own;
  if (target) return `${about}: the target is ${formatBand(target, unit)}`;
  if (priority) return `${about}: ${priority} priority`;
  const ratings = scorecard?.scale.map(({ rating }) => rating) ?? [];
  const bands = ratings.flatMap((rating) =>
    thresholds?.[rating] ? `${rating} is ${formatBand(thresholds[rating], unit)}` : [],
  );
  if (thresholds) return `${about}: ${listed(bands)}`;
  if (directive.kind === 'suppress') return `Hold back ${rule ? about : `every flag about ${about}`}`;
  return about ? `Context on ${about}` : 'General context';
}

export const STATES: Partial<Record<Directive['status'] | Insight['status'], Worded>> = {
  pending: { tone: 'warning', word: 'Waits for review' },
  accepted: { tone: 'good', word: 'Accepted' },
  dismissed: { tone: 'neutral', word: 'Dismissed' },
  promoted: { tone: 'neutral', word: 'Made a directive' },
  expired: { tone: 'neutral', word: 'Expired' },
  ended: { tone: 'neutral', word: 'Ended' },
  retired: { tone: 'bad', word: 'Retired' },
};

export const WHY_REVIEWED =
  'A model wrote this, and it might make something that needs attention seem less urgent. No prompt or brief has it until you accept it. It changes no flag either way.';
