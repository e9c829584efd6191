import { z } from 'zod';
import { SourceFailure } from '../../../domain/sources.js';
import type { AdapterContext } from '../adapter.js';
import { createHttp } from '../live/http.js';
import { byId, readPages } from '../live/lists.js';
import type { Reply } from '../live/reply.js';
import type { Resource } from './resources.js';
import type { Config, Secret } from './settings.js';

export const NAME = 'Productive';
const PAGE_SIZE = 200;
const IDS_PER_REQUEST = 100;

type Filter = Record<string, string>;

const includedSchema = z.object({
  id: z.string(),
  type: z.string(),
  attributes: z.object({ name: z.string().nullish(), absence_type: z.string().nullish() }).prefault({}),
});

/** What came along with the lists, by type and id, since ids repeat from type to type. */
export type Included = (type: string, id: string | null) => z.infer<typeof includedSchema>['attributes'] | undefined;

export interface Api {
  /** In the order of their ids. A filter may have had no effect, so the caller checks each row. */
  list<Item extends { id: string }>(resource: Resource<Item>, filter?: Filter): Promise<Item[]>;
  /** As `list`, for the rows whose `field` is one of many ids. */
  among<Item extends { id: string }>(
    resource: Resource<Item>,
    field: string,
    ids: string[],
    filter?: Filter,
  ): Promise<Item[]>;
  count(resource: Resource<unknown>, filter: Filter): Promise<number>;
  included: Included;
}

function codeOf(reply: Reply): string | undefined {
  return z.object({ errors: z.array(z.object({ code: z.string() })) }).safeParse(reply.peek()).data?.errors[0]?.code;
}

function classify(reply: Reply): SourceFailure | undefined {
  const seconds = Number(reply.headers.get('X-RateLimit-Reset'));
  if (reply.status === 429 && seconds > 0)
    return new SourceFailure('passing', `${NAME} is limiting requests (429).`, seconds * 1000);
  if (reply.status === 403 && codeOf(reply) === 'no_person')
    return new SourceFailure('dead', `The token's owner is not in that ${NAME} organization.`);
  return undefined;
}

export function openApi({ baseUrl, organizationId }: Config, context: AdapterContext<Secret>): Api {
  const http = createHttp(context, {
    name: NAME,
    baseUrl,
    classify,
    headers: {
      Accept: 'application/vnd.api+json',
      'Content-Type': 'application/vnd.api+json',
      'X-Auth-Token': context.secret.token,
      'X-Organization-Id': organizationId,
    },
    rates: [
      { name: 'token', units: 100, perMs: 10_000 },
      { name: 'organization', units: 4000, perMs: 1_800_000 },
    ],
  });
  const related = new Map<string, ReturnType<Included>>();

  async function firstPage({ type, query }: Resource<unknown>, filter: Filter): Promise<Reply> {
    const asked = { ...query, ...filter, 'page[size]': PAGE_SIZE };
    const reply = await http(type, { query: { ...asked, 'page[after]': '' }, expect: [400] });
    // Not every list has cursors. Any other complaint comes again, and is then a failure.
    return reply.status === 400 ? http(type, { query: { ...asked, 'page[number]': 1 } }) : reply;
  }

  const list: Api['list'] = async (resource, filter = {}) => {
    const pageSchema = z.object({
      data: z.array(resource.row),
      included: z.array(includedSchema).default([]),
      meta: z.object({ total_count: z.number().optional() }).prefault({}),
      links: z.object({ next: z.string().nullish() }).prefault({}),
    });
    const totals = new Set<number | undefined>();
    const rows = await readPages<z.infer<typeof resource.row>>(
      NAME,
      ({ id }) => id,
      async (next) => {
        const { data, included, meta, links } = (await (next ? http(next) : firstPage(resource, filter))).json(
          pageSchema,
        );
        for (const { type, id, attributes } of included) related.set(`${type}/${id}`, attributes);
        totals.add(meta.total_count);
        return { items: data, next: links.next };
      },
    );
    // Numbered pages shift when a row comes or goes.
    if ([...totals].some((total) => total !== undefined && total !== rows.length))
      throw new SourceFailure(
        'passing',
        `${NAME}'s ${resource.type.replaceAll('_', ' ')} changed while they were read.`,
      );
    return rows.sort(byId);
  };

  return {
    list,
    async among(resource, field, ids, filter) {
      const found = new Map<string, z.infer<typeof resource.row>>();
      const distinct = [...new Set(ids)];
      while (distinct.length > 0) {
        const some = { ...filter, [`filter[${field}]`]: distinct.splice(0, IDS_PER_REQUEST).join() };
        for (const row of await list(resource, some)) found.set(row.id, row);
      }
      return [...found.values()].sort(byId);
    },
    async count({ type }, filter) {
      const reply = await http(type, { query: { ...filter, 'page[number]': 1, 'page[size]': 1 } });
      return reply.json(z.object({ meta: z.object({ total_count: z.number() }) })).meta.total_count;
    },
    included: (type, id) => related.get(`${type}/${id}`),
  };
}
