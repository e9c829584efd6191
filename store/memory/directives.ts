import { formatDate, type IsoDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { describeAim, sameSubject } from '../../domain/memory/aim.js';
import { problemOf } from '../../domain/memory/check-directive.js';
import type { Aim, Directive } from '../../domain/memory/memory.js';
import { nameKey } from '../../domain/names.js';
import type { AuditEntry, Change } from '../audit/change.js';
import { type Employee, getEmployee } from '../employees.js';
import { Prisma } from '../generated/client.js';
import { personOf, type Reader, type Scope } from '../scope.js';
import { decideInsight } from './insights.js';
import { byPerson } from './people-only.js';
import { standingOn } from './recall.js';
import { aimOf, type DirectiveRow, directiveOf, WITH_SUBJECT } from './rows.js';

export type DirectiveDraft = Omit<Directive, 'id'>;

const MOST_STANDING = 100;

/** The newest first. */
export function listDirectives(
  { db, organizationId }: Reader,
  where: Prisma.DirectiveWhereInput,
  take?: number,
): Promise<DirectiveRow[]> {
  return db.directive.findMany({
    where: { ...where, organizationId },
    include: WITH_SUBJECT,
    orderBy: { id: 'desc' },
    take,
  });
}

async function findSubject(
  { db, organizationId }: Reader,
  { subject, subjectKind: kind }: Aim,
): Promise<DirectiveRow['subject']> {
  if (!subject || !kind) return null;
  const found = await db.subject.findUnique({
    where: { organizationId_kind_key: { organizationId, kind, key: nameKey(subject) } },
    include: { aliasOf: true },
  });
  if (!found)
    throw new Fault('invalid', `No run has seen a ${kind} called "${subject}". Spell it as the Scorecard does.`);
  return found;
}

/** The row of a draft that fits the employee, and that no standing directive contradicts or repeats. */
async function checked(change: Change, employee: Employee, draft: DirectiveDraft, today: IsoDate, id?: string) {
  const { kind, rule, kpi, text, priority, lastDay } = draft;
  const problem = problemOf(employee.config, draft);
  if (problem) throw new Fault('invalid', problem);
  if (lastDay && lastDay < today)
    throw new Fault('invalid', `Its last day has passed. Give ${formatDate(today)} or a later one.`);
  const subject = await findSubject(change, draft);

  const others = await listDirectives(change, { employeeId: employee.id, id: { not: id }, ...standingOn(today) });
  if (others.length >= MOST_STANDING)
    throw new Fault('invalid', `An employee has at most ${MOST_STANDING} directives in force. End one first.`);
  const aim = aimOf({ rule, kpi, subject });
  const alike = others.filter((other) => other.kind === kind && other.rule === rule && other.kpi === kpi);
  if (alike.some((other) => sameSubject(aimOf(other), aim) && (kind !== 'context' || other.text === text)))
    throw new Fault('conflict', 'There is such a directive already. Edit that one.');

  const bands = { thresholds: draft.thresholds ?? Prisma.DbNull, target: draft.target ?? Prisma.DbNull };
  return { kind, rule, kpi, text, priority, lastDay, ...bands, subjectId: subject?.id ?? null };
}

/** Its text and a person's name stay out of the log, which cannot be erased. Each run keeps the words that it used. */
function logged(row: DirectiveRow): object {
  const { id, text, subject, subjectKind, ...settings } = directiveOf(row);
  return { ...settings, subjectId: row.subjectId, ...(subjectKind !== 'person' && { subject }), version: row.version };
}

function about({ config, name, teamId }: Employee, row: DirectiveRow): Pick<AuditEntry, 'target' | 'teamId'> {
  const aim = describeAim(config, { ...aimOf(row), subject: null });
  return { target: { type: 'directive', id: row.id, name: aim ? `${name}, ${aim}` : name }, teamId };
}

/** With `insightId`, that insight is promoted: the directive takes its place. */
export function addDirective(
  scope: Scope,
  employeeId: string,
  draft: DirectiveDraft,
  insightId?: string,
): Promise<DirectiveRow> {
  return byPerson(scope, async (change, today) => {
    const { db, organizationId, audit } = change;
    const employee = await getEmployee(change, employeeId);
    if (insightId) await decideInsight(change, { id: insightId, employeeId }, 'promoted', today);
    const data = { ...(await checked(change, employee, draft, today)), organizationId, employeeId, insightId };
    const row = await db.directive.create({ data: { ...data, authorId: personOf(scope) }, include: WITH_SUBJECT });
    audit({ action: 'directive.written', ...about(employee, row), after: logged(row) });
    return row;
  });
}

/** `ended` is for one that is no longer needed. `retired` is for one that was wrong, and marks the runs that used it. */
export function changeDirective(
  scope: Scope,
  { id, version }: { id: string; version: number },
  to: DirectiveDraft | 'ended' | 'retired',
): Promise<DirectiveRow> {
  return byPerson(scope, async (change, today) => {
    const [before] = await listDirectives(change, { id });
    if (!before) throw new Fault('not_found', 'There is no such directive.');
    if (before.retiredAt || (before.endedAt && to !== 'retired'))
      throw new Fault('conflict', `That directive has been ${before.retiredAt ? 'retired' : 'ended'}.`);
    if (before.version !== version)
      throw new Fault('conflict', 'Somebody has changed that directive since. Reload, and make your change again.');

    const employee = await getEmployee(change, before.employeeId);
    const data =
      typeof to === 'string'
        ? { [`${to}At`]: new Date() }
        : { ...(await checked(change, employee, to, today, id)), authorId: personOf(scope), writtenAt: new Date() };
    const row = await change.db.directive.update({
      where: { id },
      data: { ...data, version: { increment: 1 } },
      include: WITH_SUBJECT,
    });
    change.audit({
      action: `directive.${typeof to === 'string' ? to : 'edited'}`,
      ...about(employee, row),
      before: logged(before),
      after: { ...logged(row), ...(row.text !== before.text && { reworded: true }) },
    });
    return row;
  });
}
