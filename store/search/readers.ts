import { Fault } from '../../domain/errors.js';
import { aboutEmployee } from '../actions/autonomy.js';
import { changeBoard } from '../board/lock.js';
import { type Employee, getEmployee, refuseIfLeft } from '../employees.js';
import type { Repository } from '../generated/client.js';
import { listRepositories } from '../repositories/repositories.js';
import type { Reader, Scope } from '../scope.js';

/** What its seat may search and read. The seat of one that has left is somebody else's. */
export async function listReadable(reader: Reader, { seatId, teamId, leftAt }: Employee): Promise<Repository[]> {
  return leftAt ? [] : listRepositories(reader, { teamId, readers: { some: { seatId } } });
}

export function setReadable(scope: Scope, employeeId: string, wanted: string[]): Promise<void> {
  return changeBoard(scope, async (change) => {
    const employee = await getEmployee(change, employeeId);
    refuseIfLeft(employee);
    const { seatId, teamId } = employee;
    const next = await listRepositories(change, { teamId, id: { in: wanted } });
    if (next.length < new Set(wanted).size)
      throw new Fault(
        'invalid',
        "An employee may read only its own team's repositories, and one of these is not among them.",
      );
    const [before, after] = [await listReadable(change, employee), next].map((each) => ({
      repositories: each.map(({ name }) => name),
    }));
    if (JSON.stringify(before) === JSON.stringify(after)) return;

    await change.db.seatRepository.deleteMany({ where: { seatId } });
    await change.db.seatRepository.createMany({ data: next.map(({ id }) => ({ seatId, repositoryId: id })) });
    change.audit({ action: 'employee.repositories_set', ...aboutEmployee(employee), before, after });
  });
}
