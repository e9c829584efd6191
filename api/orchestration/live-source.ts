import { localDate } from '../../domain/calendar.js';
import type { SourceContext } from '../../integrations/sources/adapter.js';
import { getBlob } from '../../store/blobs.js';
import { getOrganization } from '../../store/organizations.js';
import type { Reader } from '../../store/scope.js';

/** What an adapter needs to read a source now, outside any run. */
export async function liveContext(reader: Reader): Promise<SourceContext> {
  const { settings } = await getOrganization(reader);
  const date = localDate(new Date(), settings.timeZone);
  return { date, settings, heartbeat: () => {}, readUpload: (hash) => getBlob(reader, hash) };
}
