import type { FoundAttachment, FoundAttachments } from '../../domain/attachments/found.js';
import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { visibleLine } from '../../domain/attachments/text.js';
import { Fault } from '../../domain/errors.js';
import type { DataNote } from '../../domain/records.js';
import { type Source, SourceFailure } from '../../domain/sources.js';
import { refusalUnseen } from '../../integrations/attachments/file-kind.js';
import { untilAborted } from '../../integrations/attachments/until-aborted.js';
import { type Fetched, forgetRemoved, listKnown, recordFetch } from '../../store/attachments/found.js';
import { getEmployee } from '../../store/employees.js';
import type { Revision } from '../../store/runs/revisions.js';
import { waitingNote } from './notes.js';
import { type Reading, readFile } from './read-file.js';

const { fileBytes, filesPerRun, attempts, stallsPerRun } = ATTACHMENT_LIMITS;

async function fetchFile(found: FoundAttachment, tried: number, dueAt: Date, signal: AbortSignal): Promise<Fetched> {
  const refusal = refusalUnseen(visibleLine(found.name), found.declaredBytes);
  if (refusal) return { status: 'skipped', reason: refusal };
  try {
    const bytes = await untilAborted(signal, () => found.download(fileBytes, signal));
    return { status: 'queued', content: new Uint8Array(bytes), dueAt };
  } catch (error) {
    const fault = error instanceof Fault ? error : undefined;
    if (fault?.kind === 'not_found') return { status: 'deleted' };
    // A dead credential is the connection's fault and not the file's.
    const lasting = fault?.kind === 'invalid' && !(fault instanceof SourceFailure && fault.failure === 'dead');
    // Any other error's text may hold a signed address.
    const why = fault?.message ?? (signal.aborted ? "The run's time for files ran out." : 'The download broke off.');
    const status = lasting || tried + 1 >= attempts ? 'skipped' : 'unfetched';
    return { status, reason: `It could not be fetched. ${visibleLine(why, 500)}` };
  }
}

/**
 * Fetches and parses a source's new files, the newest first, within a run's limits on count and time. A file whose
 * parse outlasts that time is left to the queue. Its note says how many wait for a later run.
 */
export async function takeFound(
  reading: Reading & { revision: Revision; source: Source; label: string },
  attachments: FoundAttachments,
): Promise<DataNote[]> {
  const { scope, parser, revision, source, label } = reading;
  const { employeeId, date } = revision.run;
  const { teamId } = await getEmployee(scope, employeeId);
  const finder = { teamId, employeeId, date, source: source.name, revisionId: revision.id };
  const budgetMs = parser.parserStallSeconds * stallsPerRun * 1000;
  const dueAt = new Date(Date.now() + budgetMs);
  const outOfTime = AbortSignal.timeout(budgetMs);
  const signal = AbortSignal.any([reading.signal, outOfTime]);

  const known = await listKnown(scope, finder);
  await forgetRemoved(scope, finder, [...known.values()], attachments);
  const tried = ({ id }: FoundAttachment): number => known.get(id)?.attempts ?? 0;
  const wanted = [...new Map(attachments.found.map((found) => [found.id, found])).values()]
    .filter(({ id }) => {
      const file = known.get(id);
      return !file || (file.status === 'unfetched' && file.revisionId !== finder.revisionId);
    })
    .sort((a, b) => tried(a) - tried(b) || b.date.localeCompare(a.date));
  // An earlier attempt of this step has used some of the count.
  const used = [...known.values()].filter(({ revisionId }) => revisionId === finder.revisionId).length;

  let taken = 0;
  for (const found of wanted.slice(0, Math.max(0, filesPerRun - used))) {
    if (outOfTime.aborted) break;
    const fetched = await fetchFile(found, tried(found), dueAt, signal);
    reading.signal.throwIfAborted();
    const file = await recordFetch(scope, finder, found, fetched);
    taken += 1;
    if (file && fetched.status === 'queued')
      await readFile({ ...reading, signal }, file, fetched.content).catch((error: unknown) => {
        if (!outOfTime.aborted && !(error instanceof Fault)) throw error;
      });
  }
  return waitingNote(label, wanted.length - taken);
}
