import { createClient, type ReplyOf } from '../../api/client.js';
import { leave } from '../shell/leave.js';

export { ApiError, type Endpoint, type ReplyOf, type RequestOf } from '../../api/client.js';

export type Results = NonNullable<ReplyOf<'GET /api/v1/employees/{id}/today'>['results']>;
export type KpiValue = Results['metrics'][number];
export type Trends = ReplyOf<'GET /api/v1/employees/{id}/scorecard'>['trends'];
export type Run = ReplyOf<'GET /api/v1/runs/{id}'>['run'];
export type Employee = ReplyOf<'GET /api/v1/employees'>['items'][number];

const KEY = 'cadre.organization';

// Held in memory, so that a switch in another tab does not send this tab's changes to the other organization.
let organization = new URLSearchParams(location.search).get('organization') ?? localStorage.getItem(KEY);

export const api = createClient(() => organization);

/** Keeps later requests in the organization that the server chose. */
export function stayIn(slug: string): void {
  // A link's organization outlasts a reload of the pages that follow it.
  if (new URLSearchParams(location.search).get('organization') === slug) localStorage.setItem(KEY, slug);
  organization = slug;
}

/** Loads the portal afresh, so that nothing of the last organization stays on the screen. */
export function enterOrganization(slug: string, path = '/'): Promise<never> {
  localStorage.setItem(KEY, slug);
  return leave(path);
}
