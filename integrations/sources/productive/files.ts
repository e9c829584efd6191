import type { FoundAttachment, FoundAttachments } from '../../../domain/attachments/found.js';
import { localDate } from '../../../domain/calendar.js';
import { SourceFailure } from '../../../domain/sources.js';
import { downloadFile } from '../live/download.js';
import { createHttp } from '../live/http.js';
import { NAME } from './api.js';
import type { Session } from './read-account.js';
import { ATTACHMENTS } from './resources.js';

/** The file host takes the token in the address, which therefore goes into no record and no message. */
function downloader({ config, context }: Session, url: string, type: string | null): FoundAttachment['download'] {
  return (maxBytes, signal) => {
    const http = createHttp({ ...context, signal }, { name: NAME, baseUrl: config.filesUrl });
    return downloadFile(NAME, http, url, { query: { token: context.secret.token }, maxBytes, declaredType: type });
  };
}

/** The files that were added in the days that are read, or why there are none. No KPI rests on them. */
export async function readFiles(session: Session, from: string): Promise<FoundAttachments | string> {
  const { scope, settings } = session.context;
  if (scope.projects.length > 0)
    return 'They were not read, because Productive cannot list them by project. Turn them off in the scope.';
  try {
    const found = (await session.api.list(ATTACHMENTS)).flatMap((file): FoundAttachment | [] => {
      const date = localDate(new Date(file.created_at), settings.timeZone);
      if (!file.url || file.deleted_at || date < from) return [];
      const { id, name, content_type: declaredType = null, size: declaredBytes = null } = file;
      const download = downloader(session, file.url, declaredType);
      return { id, name, declaredType, declaredBytes, foundIn: NAME, link: null, date, download };
    });
    return { found, completeFrom: from };
  } catch (error) {
    if (error instanceof SourceFailure && error.failure === 'refused') return `They were not read. ${error.message}`;
    throw error;
  }
}
