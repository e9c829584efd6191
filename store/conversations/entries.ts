import type { RunEntry } from '../../domain/agent/transcript.js';
import type { Situation, Trace } from '../../domain/teamwork/situation.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** The oldest first. */
export async function listEntries({ db, organizationId }: Reader, revisionId: string): Promise<RunEntry[]> {
  const rows = await db.runEntry.findMany({ where: { organizationId, revisionId }, orderBy: { position: 'asc' } });
  return rows.map(({ content }) => JSON.parse(content));
}

export async function getEntry(
  { db, organizationId }: Reader,
  revisionId: string,
  step: string,
): Promise<RunEntry | null> {
  const row = await db.runEntry.findUnique({ where: { organizationId, revisionId_step: { revisionId, step } } });
  return row && JSON.parse(row.content);
}

/** The first attempt to get this far stands, so every later step reads the same thing. */
export async function addEntry({ db, organizationId }: Reader, revisionId: string, entry: RunEntry): Promise<void> {
  const data: Prisma.RunEntryCreateManyInput = {
    organizationId,
    revisionId,
    step: entry.step,
    content: JSON.stringify(entry),
  };
  await db.runEntry.createMany({ data, skipDuplicates: true });
}

/** Apart from the briefing, so that a page can show a trace without reading a whole prompt. */
export const TRACE_ENTRY = 'trace';
/** Followed by the step of the tool that added to the trace. */
export const CITED_ENTRY = 'trace/';

/** By revision, for those that have one. */
export async function tracesOf({ db, organizationId }: Reader, revisionIds: string[]): Promise<Map<string, Trace>> {
  const where = { organizationId, revisionId: { in: revisionIds }, step: { startsWith: TRACE_ENTRY } };
  const rows = revisionIds.length > 0 ? await db.runEntry.findMany({ where, orderBy: { position: 'asc' } }) : [];
  const traces = new Map<string, Trace>();
  for (const { revisionId, content } of rows) {
    const { trace, cited = [] }: RunEntry = JSON.parse(content);
    if (trace) traces.set(revisionId, trace);
    const context = traces.get(revisionId)?.context;
    context?.push(...cited.filter(({ label }) => !context.some((each) => each.label === label)));
  }
  return traces;
}

/** Kept so that the run can be rehearsed after its task has changed. */
export const SITUATION_ENTRY = 'situation';

/** Null for a run that has none. */
export async function situationOf(reader: Reader, revisionId: string): Promise<Situation | null> {
  return (await getEntry(reader, revisionId, SITUATION_ENTRY))?.situation ?? null;
}
