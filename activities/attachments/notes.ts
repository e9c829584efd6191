import type { DataNote } from '../../domain/records.js';
import { counted } from '../../domain/report/words.js';
import { listFiles, type StoredFile } from '../../store/attachments/files.js';
import type { Revision } from '../../store/runs/revisions.js';
import { listSteps } from '../../store/runs/steps.js';
import type { Reader } from '../../store/scope.js';

const MOST_NAMED = 25;

function noteOn({ name, foundIn, status, reason }: StoredFile): DataNote {
  const what = foundIn ? `This attachment, from ${foundIn},` : 'This uploaded file';
  return {
    source: name,
    message: status === 'skipped' ? `${what} was skipped. ${reason}` : `${what} will be tried again. ${reason}`,
  };
}

/**
 * Names the files that failed since the last brief of an earlier day. A note is no part of what wakes the employee, so
 * a stranger's file cannot cause a brief: it is named until one has carried it.
 */
export async function failedFileNotes(reader: Reader, { id, baselineId, run }: Revision): Promise<DataNote[]> {
  const collected = baselineId ? (await listSteps(reader, baselineId)).find(({ name }) => name === 'collect') : null;
  const files = await listFiles(
    reader,
    {
      employeeId: run.employeeId,
      settledAt: { gt: collected?.startedAt ?? new Date(0) },
      OR: [
        // An upload that was skipped while that run collected may have missed its brief. One that it fetched has not.
        { status: 'skipped', revisionId: null },
        { status: 'skipped', settledAt: { gt: collected?.finishedAt ?? new Date(0) } },
        { status: 'unfetched', revisionId: id },
      ],
    },
    MOST_NAMED + 1,
  );
  const more = { source: 'Attachments', message: 'More files were skipped. The Files page names them all.' };
  return [...files.slice(0, MOST_NAMED).map(noteOn), ...(files.length > MOST_NAMED ? [more] : [])];
}

export function waitingNote(source: string, count: number): DataNote[] {
  const message = `${counted(count, 'attachment')} will be read by later runs, and cannot be searched until then.`;
  return count > 0 ? [{ source, message }] : [];
}
