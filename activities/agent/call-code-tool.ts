import { z } from 'zod';
import { roomForResult } from '../../domain/agent/transcript.js';
import type { ToolCall } from '../../domain/models/request.js';
import { counted } from '../../domain/report/words.js';
import { type CodeHit, citationOf, cite } from '../../domain/search/citation.js';
import { codePart, fitting, READ_CODE, SEARCH_CODE } from '../../domain/search/tools.js';
import { tokensIn } from '../../domain/teamwork/budget.js';
import { embedderOf } from '../../integrations/models/embedder.js';
import { addEntry, CITED_ENTRY } from '../../store/conversations/entries.js';
import { type Employee, getEmployee } from '../../store/employees.js';
import { readCode, searchCode } from '../../store/search/code.js';
import { understanding } from '../../store/search/meaning.js';
import { listReadable } from '../../store/search/readers.js';
import type { CallContext } from './call-seat-tool.js';
import type { ToolResult } from './tools/tool.js';

const MOST_CHUNKS = 4;

function search({ scope, settings, revision }: CallContext, employee: Employee, text: string): Promise<CodeHit[]> {
  const { id: employeeId, teamId, seatId } = employee;
  const understand = understanding(scope, embedderOf(settings), { employeeId, revisionId: revision.id });
  return searchCode(scope, { teamId, seatId, text, take: MOST_CHUNKS }, understand);
}

/** A model may give a citation whole, or a path without its repository. */
async function read(
  { scope }: CallContext,
  employee: Employee,
  file: string,
  line?: number | null,
): Promise<CodeHit[]> {
  const [, place = '', cited] = /^(.*?)(?::(\d{1,6})(?:-\d+)?)?$/s.exec(file.replaceAll('\0', '')) ?? [];
  const readable = await listReadable(scope, employee);
  const places = [
    ...readable.flatMap(({ id, name }) =>
      place.startsWith(`${name}/`) ? { repositoryId: id, path: place.slice(name.length + 1) } : [],
    ),
    ...readable.map(({ id }) => ({ repositoryId: id, path: place })),
  ];
  for (const each of places) {
    const hits = await readCode(scope, each, line ?? Number(cited ?? 1), MOST_CHUNKS);
    if (hits.length > 0) return hits;
  }
  return [];
}

/** The seat's permission is read again at each call. What the model is shown is added to the run's trace. */
export async function callCodeTool(
  context: CallContext,
  { name, arguments: given }: Omit<ToolCall, 'id'>,
): Promise<ToolResult> {
  const { scope, revision, entries, step } = context;
  const { data, error } = (name === SEARCH_CODE.name ? SEARCH_CODE : READ_CODE).parameters.safeParse(given);
  if (error) {
    const advice = `The arguments do not fit the tool.\n${z.prettifyError(error)}`;
    return { advice, outcome: 'The model called a tool wrongly, and was told how' };
  }
  const employee = await getEmployee(scope, revision.run.employeeId);
  const found = await ('query' in data
    ? search(context, employee, data.query)
    : read(context, employee, data.file, data.line));
  const hits = fitting(found, roomForResult(entries));
  if (hits.length === 0) {
    const advice =
      found.length > 0 ? 'There is no room for more code. Finish with what you have.' : 'Nothing was found.';
    return { advice, outcome: 'Read no code' };
  }
  const cited = hits.map((hit) => ({
    kind: 'code' as const,
    label: cite(hit),
    citation: citationOf(hit),
    tokens: tokensIn(hit.text),
  }));
  await addEntry(scope, revision.id, { step: `${CITED_ENTRY}${step}`, messages: [], cited });
  return { outcome: `Read ${counted(hits.length, 'part')} of the code`, parts: hits.map(codePart), outside: true };
}
