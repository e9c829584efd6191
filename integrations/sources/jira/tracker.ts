import { z } from 'zod';
import { isMarked } from '../../../domain/repositories/marks.js';
import { type SourceContext, SourceFailure } from '../../../domain/sources.js';
import { type Issues, type Made, OVERLAP_MS } from '../../git/forges/forge.js';
import type { AdapterContext } from '../adapter.js';
import { NAME, openSite, type Site, search, whoAmI } from './api.js';
import { wordsOf } from './rich-text.js';
import { configSchema, type Secret, secretSchema } from './settings.js';
import { wikiMarkupOf } from './wiki-markup.js';

const DROPPED = /won.?t (do|fix)|duplicate|declined|cannot reproduce/i;

const key = z.string().regex(/^[A-Z]\w*-\d+$/);
const described = z.object({ id: z.string(), key, fields: z.object({ description: z.unknown().optional() }) });
const resolved = z.object({
  ...{ id: z.string(), key },
  fields: z.object({
    status: z.object({ statusCategory: z.object({ key: z.string() }) }),
    resolution: z.object({ name: z.string() }).nullish(),
  }),
});

export interface JiraProject {
  /** Of the Jira source. */
  config: unknown;
  project: string;
  issueType: string;
  publicOnly: boolean;
}

const browse = (config: unknown, what: string): string =>
  `${configSchema.parse(config).siteUrl.replace(/\/+$/, '')}/browse/${what}`;

export const placeOfProject = ({ config, project }: JiraProject): string => browse(config, project);

/** A project as a team's tracker, through the connection and the token of the Jira source. */
export function openJiraIssues(
  { config, project, issueType, publicOnly }: JiraProject,
  context: SourceContext,
): Issues {
  const at = (id: string): Made => ({ id, url: browse(config, id) });
  const changedAfter = (since: Date): string =>
    `project in ("${project}") AND updated >= ${since.getTime() - OVERLAP_MS}`;

  async function open(): Promise<Site> {
    const addresses = configSchema.parse(config);
    const secret = secretSchema.parse(await context.link.openSecret());
    // A pause is noted and not waited out, or the request that makes an issue would be repeated.
    const link = { ...context.link, pause: (ms: number) => context.link.pause(ms).then(() => false) };
    const site = openSite(addresses, { ...context, link, secret } as AdapterContext<Secret>, publicOnly);
    // A dead token would find no issue, and so would a project that is hidden from it.
    await whoAmI(site);
    const reply = await site.http(`${site.rest}/project/${project}`, { expect: [404] });
    if (reply.status === 404)
      throw new SourceFailure('refused', `${NAME} has no project ${project} that the account can browse.`);
    const types = reply.json(z.object({ issueTypes: z.array(z.object({ name: z.string() })) })).issueTypes;
    if (types.some(({ name }) => name === issueType)) return site;
    throw new SourceFailure('refused', `The project ${project} has no type of issue named ${issueType}.`);
  }

  return {
    async check() {
      await open();
    },
    async createIssue({ title, body }) {
      const kind = { project: { key: project }, issuetype: { name: issueType } };
      const json = { fields: { ...kind, summary: title, description: wikiMarkupOf(body) } };
      const reply = await (await open()).http('rest/api/2/issue', { json, expect: [400] });
      if (reply.status === 400)
        throw new SourceFailure(
          'refused',
          `${NAME} refused the issue. Its type may require a field that Cadre does not fill.`,
        );
      return at(reply.json(z.object({ key })).key);
    },
    async findIssue(sought, since) {
      const asked = { jql: changedAfter(since), fields: ['description'], pageSize: 100, item: described };
      const found = (await search(await open(), asked)).find(({ fields }) =>
        isMarked(wordsOf(fields.description), sought),
      );
      return found ? at(found.key) : null;
    },
    async closedAmong(ids, since) {
      const asked = { jql: changedAfter(since), fields: ['status', 'resolution'], pageSize: 100, item: resolved };
      return (await search(await open(), asked))
        .filter(({ key, fields }) => ids.includes(key) && fields.status.statusCategory.key === 'done')
        .map(({ key, fields }) => ({ id: key, dropped: DROPPED.test(fields.resolution?.name ?? '') }));
    },
  };
}
