import { codeReadIn, readsIn } from '../../domain/evals/past-reads.js';
import { cite } from '../../domain/search/citation.js';
import type { Situation } from '../../domain/teamwork/situation.js';
import { listEntries } from '../conversations/entries.js';
import { getEmployee } from '../employees.js';
import { stillRemembered } from '../memory/team-recall.js';
import type { Reader } from '../scope.js';
import { stillAdmitted } from '../search/code.js';
import { listReadable } from '../search/readers.js';
import { listPermitted } from '../staff/documents.js';
import { listSeatTools } from '../tools/seats.js';

/**
 * What a real run on a task was given, and what its tools told it, so that none need be called again. Less whatever has
 * since been taken from the seat.
 */
export async function loadPastTask(reader: Reader, revisionId: string, employeeId: string): Promise<Situation> {
  const [entries, employee] = await Promise.all([listEntries(reader, revisionId), getEmployee(reader, employeeId)]);
  const situation = entries.find((entry) => entry.situation)?.situation as Situation;
  const [documents, tools, repositories] = await Promise.all([
    listPermitted(reader, employee),
    listSeatTools(reader, employee.seatId),
    listReadable(reader, employee),
  ]);
  const calls = [...(situation.calls ?? []), ...readsIn(entries)];
  // What it chose to read comes first, as the likeliest to be in its draft.
  const code = new Map([...codeReadIn(entries), ...(situation.code ?? [])].map((hit) => [cite(hit), hit]));
  const readable = [...code.values()].filter(({ repositoryId }) => repositories.some(({ id }) => id === repositoryId));
  return {
    ...situation,
    passages: situation.passages.filter(({ attachmentId }) => documents.some(({ id }) => id === attachmentId)),
    code: await stillAdmitted(reader, readable),
    calls: calls.filter(({ toolId }) => tools.some((tool) => tool.toolId === toolId)),
    ...(await stillRemembered(reader, situation)),
  };
}
