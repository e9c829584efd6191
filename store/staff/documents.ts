import { Fault } from '../../domain/errors.js';
import { aboutEmployee } from '../actions/autonomy.js';
import type { Change } from '../audit/change.js';
import { changeBoard } from '../board/lock.js';
import { type Employee, getEmployee, refuseIfLeft } from '../employees.js';
import type { Reader, Scope } from '../scope.js';

export const MOST_DOCUMENTS = 50;

export interface Document {
  id: string;
  name: string;
}

const readable = { select: { id: true, name: true }, orderBy: { id: 'desc' } } as const;

/** The team's files that have text, or are about to, the newest first. */
export function listTeamDocuments({ db, organizationId }: Reader, teamId: string, take?: number): Promise<Document[]> {
  return db.attachment.findMany({
    where: { organizationId, teamId, status: { in: ['queued', 'extracted'] } },
    ...readable,
    take,
  });
}

/** What its seat may read. The seat of one that has left is somebody else's. */
export async function listPermitted({ db, organizationId }: Reader, { seatId, leftAt }: Employee): Promise<Document[]> {
  if (leftAt) return [];
  return db.attachment.findMany({
    where: { organizationId, status: { not: 'deleted' }, readers: { some: { seatId } } },
    ...readable,
  });
}

/** Call with the boards locked. */
export async function permitDocuments(change: Change, employee: Employee, wanted: string[]): Promise<void> {
  const { db, audit } = change;
  const { seatId, teamId } = employee;
  const ids = [...new Set(wanted)].sort();
  if ((await db.attachment.count({ where: { id: { in: ids }, teamId, status: { not: 'deleted' } } })) < ids.length)
    throw new Fault('invalid', "An employee may read only its own team's files, and one of these is not among them.");
  const before = (await listPermitted(change, employee)).map(({ id }) => id).sort();
  if (before.join() === ids.join()) return;

  await db.seatDocument.deleteMany({ where: { seatId } });
  await db.seatDocument.createMany({ data: ids.map((attachmentId) => ({ seatId, attachmentId })) });
  // By id alone: a found file's name is a stranger's words, and an entry can never be erased.
  audit({
    action: 'employee.documents_set',
    ...aboutEmployee(employee),
    before: { documents: before.length, documentIds: before },
    after: { documents: ids.length, documentIds: ids },
  });
}

export function setDocuments(scope: Scope, employeeId: string, ids: string[]): Promise<void> {
  return changeBoard(scope, async (change) => {
    const employee = await getEmployee(change, employeeId);
    refuseIfLeft(employee);
    await permitDocuments(change, employee, ids);
  });
}
