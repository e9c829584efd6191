import { Readable } from 'node:stream';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { can, DEPLOYMENT } from '../../domain/access.js';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { featureLock } from '../../domain/plans/locks.js';
import { type AuditFilter, listEntries } from '../../store/audit/list.js';
import { refuseIfLocked } from '../../store/plans/entitlements.js';
import { auditCsv } from '../audit-csv.js';
import { day, instant } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type Granted, route } from '../frame/route.js';

const word = z.string().max(200).optional();

const filterQuery = z.object({
  actor: word.describe('The id of a person or an employee, `command` or `system`'),
  action: word.describe('Such as `role.granted`'),
  targetType: word,
  from: day.describe("The first day, in the organization's time zone"),
  to: day.describe('The last day'),
});

const entry = z.object({
  sequence: z.int(),
  at: instant,
  actor: z.object({ type: z.string(), id: z.string(), name: z.string() }),
  action: z.string(),
  target: z.object({ type: z.string(), id: z.string(), name: z.string().nullable() }),
  teamId: z.string().nullable(),
  person: z.object({ email: z.string(), name: z.string().optional() }).nullable(),
  before: z.unknown(),
  after: z.unknown(),
});

function filterOf({ caller, organization, teamIds }: Granted, query: z.output<typeof filterQuery>): AuditFilter {
  const zone = organizationSettingsSchema.parse(organization.settings).timeZone;
  const startOf = (date: string | undefined, days: number): Date | undefined =>
    date ? DateTime.fromISO(date, { zone }).plus({ days }).startOf('day').toJSDate() : undefined;
  return {
    teamIds: can(caller.grants, 'audit.view_all', { path: [DEPLOYMENT, organization.id] }) ? undefined : teamIds,
    actorId: query.actor || undefined,
    action: query.action || undefined,
    targetType: query.targetType || undefined,
    from: startOf(query.from, 0),
    until: startOf(query.to, 1),
  };
}

const list = route({
  endpoint: 'GET /api/v1/audit',
  summary: "The audit log, newest first. A team's owner sees the entries about that team",
  access: 'audit.view',
  over: 'any-team',
  query: filterQuery.extend(pageQuery.shape),
  response: pageOf(entry),
  handle: ({ query, ...granted }) =>
    paginate(
      query,
      z.int32().positive(),
      (below, take) => listEntries(granted.scope, filterOf(granted, query), below, take),
      ({ sequence }) => sequence,
    ),
});

const download = route({
  endpoint: 'GET /api/v1/audit/export',
  summary: 'The same entries as CSV',
  access: 'audit.view',
  over: 'any-team',
  query: filterQuery,
  response: 'text/csv',
  handle({ query, ...granted }) {
    refuseIfLocked(featureLock(granted.organization.plan, 'audit_export'));
    return new Response(
      Readable.toWeb(
        Readable.from(auditCsv(granted.scope, filterOf(granted, query)), { objectMode: false }),
      ) as ReadableStream,
      {
        headers: {
          'Content-Type': 'text/csv; charset=utf-8',
          'Content-Disposition': 'attachment; filename="audit-log.csv"',
        },
      },
    );
  },
});

export const auditRoutes = [list, download];
