import type { Situation } from '../../domain/teamwork/situation.js';
import { situationOf } from '../conversations/entries.js';
import { getEmployee } from '../employees.js';
import { stillRemembered } from '../memory/team-recall.js';
import type { Reader } from '../scope.js';
import { listPermitted } from '../staff/documents.js';

/** What a real run on a task was given, less any memory or document that has since been taken from the seat. */
export async function loadPastTask(reader: Reader, revisionId: string, employeeId: string): Promise<Situation> {
  const situation = (await situationOf(reader, revisionId)) as Situation;
  const permitted = await listPermitted(reader, await getEmployee(reader, employeeId));
  const passages = situation.passages.filter(({ attachmentId }) => permitted.some((each) => each.id === attachmentId));
  return { ...situation, passages, ...(await stillRemembered(reader, situation)) };
}
