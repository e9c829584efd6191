import { localDate } from '../../domain/calendar.js';
import type { OrganizationSettings } from '../../domain/organization-settings.js';
import { type Source, type SourceContext, SourceFailure, type SourceLink } from '../../domain/sources.js';
import { getBlob } from '../blobs.js';
import { getOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';
import { getLink, type Link, recordOutcome } from './links.js';
import { bookPace, pauseSource } from './pace.js';
import { loadState, readKey, saveState } from './reads.js';
import { openSecret, renewSecret } from './secrets.js';

function storedLink(scope: Scope, source: Source, settings: OrganizationSettings): SourceLink {
  let found: Promise<Link> | undefined;
  // Looked up once: a read stays with the credential that it began with, and ends if that is replaced.
  const link = (): Promise<Link> => {
    found ??= getLink(scope, source.name);
    return found;
  };
  return {
    async openSecret() {
      const { id, status, message } = await link();
      if (status === 'dead') throw new SourceFailure('dead', message);
      return openSecret(scope, scope.keyring, id, source.config);
    },
    renewSecret: async (renew) => renewSecret(scope, (await link()).id, source.config, renew),
    loadState: async () => loadState(scope, readKey((await link()).id, source, settings)),
    saveState: async (state) => saveState(scope, readKey((await link()).id, source, settings), state),
    pace: async (...booking) => bookPace(scope, (await link()).id, ...booking),
    pause: async (ms) => pauseSource(scope, (await link()).id, ms).then(() => true),
    report: async (outcome) => recordOutcome(scope, (await link()).id, outcome),
  };
}

/** What any caller hands to `readSource`, `querySource` or `checkSource`. By default it reads as of today. */
export async function sourceContext(
  scope: Scope,
  source: Source,
  given: Partial<Pick<SourceContext, 'date' | 'settings' | 'heartbeat' | 'signal'>> = {},
): Promise<SourceContext> {
  const settings = given.settings ?? (await getOrganization(scope)).settings;
  return {
    date: localDate(new Date(), settings.timeZone),
    heartbeat: () => {},
    signal: new AbortController().signal,
    ...given,
    settings,
    readUpload: (hash) => getBlob(scope, hash),
    link: storedLink(scope, source, settings),
  };
}
