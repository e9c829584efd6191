import type { Provenance } from '../../domain/agent/freshness.js';
import { labelOf, liveMetadata } from '../../integrations/sources/read-source.js';
import { configOf } from '../../store/employees.js';
import { findLatestId, getRevision, type Revision } from '../../store/runs/revisions.js';
import type { Reader } from '../../store/scope.js';
import { getManifest } from '../../store/snapshots.js';
import { listFailingSources } from '../../store/sources/links.js';

export async function loadProvenance(
  reader: Reader,
  { baselineId, run, employeeVersionId }: Revision,
): Promise<Provenance> {
  const [source, newestId, failing, { employee }] = await Promise.all([
    getRevision(reader, baselineId as string),
    findLatestId(reader, run.employeeId, ['completed', 'unchanged', 'blocked', 'failed']),
    listFailingSources(reader),
    configOf(reader, employeeVersionId),
  ]);
  const [{ coverage }, newest] = await Promise.all([
    getManifest(reader, source.snapshotId as string),
    newestId && newestId !== source.id ? getRevision(reader, newestId) : null,
  ]);
  return {
    coverage,
    failedOn: newest?.status === 'failed' ? newest.run.date : null,
    down: failing
      .filter(({ name }) => employee.sources.some(({ connection }) => connection === name))
      .map((each) => ({ label: labelOf(each), kinds: liveMetadata(each)?.kinds ?? [] })),
  };
}
