import type { EmployeeConfig } from '../employee/config.js';
import { nameKey } from '../names.js';
import type { Flag } from '../results.js';
import type { Aim, Directive } from './memory.js';

type Named = Pick<Aim, 'subject' | 'subjectKind'>;
type Flagged = Pick<Flag, 'rule' | 'kpi' | 'subject' | 'subjectKind'>;

export function sameSubject(a: Named, b: Named): boolean {
  return a.subjectKind === b.subjectKind && nameKey(a.subject ?? '') === nameKey(b.subject ?? '');
}

/** Each part that the aim names must match. */
export function covers(aim: Aim, flag: Flagged): boolean {
  return (
    (aim.rule ?? flag.rule) === flag.rule &&
    (aim.kpi ?? flag.kpi) === flag.kpi &&
    (aim.subject === null || sameSubject(aim, flag))
  );
}

export function isAimed({ rule, kpi, subject }: Aim): boolean {
  return (rule ?? kpi ?? subject) !== null;
}

/** The directive that holds a flag back. Of several, the one that lasts longest. */
export function suppressorOf(directives: Directive[], flag: Flagged): Directive | undefined {
  return directives
    .filter((directive) => directive.kind === 'suppress' && covers(directive, flag))
    .sort((a, b) => (b.lastDay ?? '9999').localeCompare(a.lastDay ?? '9999'))[0];
}

/** `Old debts for Fernhill`, as plain text. Empty where nothing is named. */
export function describeAim(
  { scorecard, escalation }: Pick<EmployeeConfig, 'scorecard' | 'escalation'>,
  { rule, kpi, subject }: Aim,
): string {
  const what = rule ? (escalation[rule]?.title ?? rule) : kpi && (scorecard.kpis[kpi]?.label ?? kpi);
  return [what, subject].filter(Boolean).join(' for ');
}
