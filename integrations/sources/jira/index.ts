import type { FoundAttachment } from '../../../domain/attachments/found.js';
import { type IsoDate, localDate } from '../../../domain/calendar.js';
import type { Collection } from '../../../domain/records.js';
import type { SourceAdapter } from '../adapter.js';
import { downloadFile } from '../live/download.js';
import { addList, emptyCollection } from '../live/lists.js';
import { NAME, openSite, type Site, whoAmI } from './api.js';
import type { Issue } from './issue.js';
import { type Context, type Found, readIssues, type State, stateSchema } from './read-issues.js';
import { type Config, configSchema, type Scope, type Secret, scopeSchema, secretSchema } from './settings.js';

interface Session {
  site: Site;
  config: Config;
  context: Context;
}

type Raw = Found & { config: Config };

export const jiraAdapter: SourceAdapter<Config, Session, Raw, Secret, Scope, State> = {
  metadata: {
    type: 'jira',
    label: NAME,
    description: 'Issues and their attachments, from Cloud or Data Center. It takes an API token.',
    kinds: ['issue'],
    config: configSchema,
    secret: secretSchema,
    scope: scopeSchema,
    state: stateSchema,
  },
  connect: async (config, context) => ({ config, context, site: openSite(config, context) }),
  healthCheck: async ({ site }) => ({ ok: true, message: `Signed in as ${await whoAmI(site)}` }),
  fetch: async ({ site, config, context }) => ({ ...(await readIssues(site, context)), config }),
  transform: async (raw, context) => collectionOf(raw, context),
};

/** The address is built here. The one in Jira's reply may be on another host, or redirect to one. */
function downloader(
  config: Config,
  context: Context,
  { id, name, type }: Issue['files'][number],
): FoundAttachment['download'] {
  return (maxBytes, signal) => {
    const { http, isCloud, rest } = openSite(config, { ...context, signal });
    const path = isCloud
      ? `${rest}/attachment/content/${id}?redirect=false`
      : `secure/attachment/${id}/${encodeURIComponent(name)}`;
    return downloadFile(NAME, http, path, { maxBytes, declaredType: type });
  };
}

function collectionOf({ issues, since, lacks, config }: Raw, context: Context): Collection {
  const dayOf = (ms: number): IsoDate => localDate(new Date(ms), context.settings.timeZone);
  const linkTo = (key: string): string => `${config.siteUrl.replace(/\/+$/, '')}/browse/${encodeURIComponent(key)}`;
  const collection = emptyCollection();
  const rows = issues.map(({ id, createdAt, updatedAt, files, ...issue }) => ({
    ...issue,
    created: dayOf(createdAt),
    link: linkTo(issue.key),
  }));
  addList(collection, 'issue', { name: 'Jira issues', rows, asOf: context.date, lacks });

  const found = issues.flatMap(({ key, files }) =>
    files.map(
      (file): FoundAttachment => ({
        id: file.id,
        name: file.name,
        declaredType: file.type,
        declaredBytes: file.bytes,
        foundIn: `Jira issue ${key}`,
        link: linkTo(key),
        date: dayOf(file.at),
        download: downloader(config, context, file),
      }),
    ),
  );
  return { ...collection, attachments: { found, completeFrom: since } };
}
