import { Readable } from 'node:stream';
import { z } from 'zod';
import { personSchema, retentionSchema } from '../../domain/care/schemas.js';
import { requestErasure } from '../../store/care/erase-organization.js';
import { eraseDetails } from '../../store/care/erase-person.js';
import { openExport } from '../../store/care/export.js';
import { findPerson } from '../../store/care/find-person.js';
import { getRetention, setRetention } from '../../store/care/retention.js';
import { instant } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { startErasure } from '../orchestration/erasure.js';

const ofOrganization = { access: 'organization.manage', over: 'organization' } as const;
const ofPeople = { access: 'accounts.manage', over: 'organization' } as const;

const retention = z.object({
  days: retentionSchema,
  appliedAt: instant.nullable().describe('When a pass last found nothing more to remove'),
});
const places = z.array(z.object({ place: z.string(), count: z.int() }));
const findings = z.object({
  names: z.array(z.string()).describe("Those given, with the account's name and confirmed aliases"),
  others: z.array(z.string()).describe("Longer names that hold one of those, and stay as somebody else's"),
  account: z.enum(['unknown', 'sole', 'shared']).describe('`shared` where another organization knows the email too'),
  goes: places,
  stays: places,
  uploads: z.array(z.string()).describe('The uploaded exports in use that name them'),
});
const confirm = z.string().max(300);

function download(zip: Readable, name: string): Response {
  const headers = { 'Content-Type': 'application/zip', 'Content-Disposition': `attachment; filename="${name}.zip"` };
  return new Response(Readable.toWeb(zip) as ReadableStream, { headers });
}

export const dataCareRoutes = [
  route({
    endpoint: 'GET /api/v1/data/retention',
    summary: 'For how many days each kind of data is kept',
    ...ofOrganization,
    response: retention,
    handle: ({ scope }) => getRetention(scope),
  }),
  route({
    endpoint: 'PATCH /api/v1/data/retention',
    summary: 'Changes the periods that are given. The next sweep begins to remove what is older',
    ...ofOrganization,
    body: retentionSchema.partial(),
    response: retention,
    handle: ({ scope, body }) => setRetention(scope, body),
  }),
  route({
    endpoint: 'GET /api/v1/data/export',
    summary: "All of the organization's data, without secrets",
    ...ofOrganization,
    response: 'application/zip',
    handle: async ({ scope }) => download(await openExport(scope), 'cadre-export'),
  }),
  route({
    endpoint: 'POST /api/v1/data/erasure',
    summary: 'Erases the organization for good. Its kill switch must be on',
    ...ofOrganization,
    body: z.strictObject({ confirm: confirm.describe('`erase`, a space and its short name') }),
    status: 202,
    response: z.object({ organizationId: z.uuid() }),
    async handle({ services, scope, body }) {
      await requestErasure(scope, body.confirm);
      await startErasure(services, scope.organizationId);
      return scope;
    },
  }),
  // These take a body, so that no name stands in an address.
  route({
    endpoint: 'POST /api/v1/data/person/search',
    summary: "Where the organization's data names a person, and what an erasure would leave",
    ...ofPeople,
    body: personSchema.strict(),
    response: findings,
    handle: ({ scope, body }) => findPerson(scope, body),
  }),
  route({
    endpoint: 'POST /api/v1/data/person/export',
    summary: 'The rows and source records that name a person',
    ...ofPeople,
    body: personSchema.strict(),
    response: 'application/zip',
    handle: async ({ scope, body }) => download(await openExport(scope, body), 'cadre-person'),
  }),
  route({
    endpoint: 'POST /api/v1/data/person/erasure',
    summary: "Puts a stand-in in place of a person's names and email, for good",
    ...ofPeople,
    body: personSchema.strict().extend({
      confirm: confirm.describe('`erase`, a space and the first of the names, or else the email'),
      removeUploads: z.boolean().optional().describe('Also delete the uploaded exports that name them'),
    }),
    response: findings.extend({ standIn: z.string() }),
    async handle({ services, scope, body }) {
      const erased = await eraseDetails(scope, body);
      await dispatchDue(services, scope);
      return erased;
    },
  }),
] as const;
