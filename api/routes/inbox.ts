import { z } from 'zod';
import { type Capability, can } from '../../domain/access.js';
import { localDate } from '../../domain/calendar.js';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { dismissAlert } from '../../store/actions/alerts.js';
import { INBOX_KINDS, readInbox } from '../../store/actions/inbox.js';
import { scopeOfRow } from '../../store/actions/listing.js';
import { readAtOnce } from '../../store/at-once.js';
import { inboxItem, inboxItems } from '../actions/inbox-items.js';
import { id, idParams } from '../frame/fields.js';
import { cutPage, pageOf, pageQuery, readCursor } from '../frame/paging.js';
import { route } from '../frame/route.js';

const kind = z.enum(INBOX_KINDS);
const position = z.tuple([z.int32(), id]);

const list = route({
  endpoint: 'GET /api/v1/inbox',
  summary: 'Everything that waits for you, across your teams, the most urgent first',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery.extend({
    kind: z
      .string()
      .transform((kinds) => kinds.split(','))
      .pipe(z.array(kind))
      .optional()
      .describe('Only these kinds, with commas between them'),
  }),
  response: pageOf(inboxItem).extend({
    total: z.int().describe('Of every kind'),
    counts: z.record(kind, z.int()),
  }),
  handle({ scope, caller, organization, chart, teamIds, query }) {
    const holding = (capability: Capability): string[] =>
      [...chart.values()].filter((node) => can(caller.grants, capability, node)).map((node) => node.id);
    const [approves, governs] = [holding('actions.approve'), holding('memory.govern')];
    const today = localDate(new Date(), organizationSettingsSchema.parse(organization.settings).timeZone);
    const reach = { userId: caller.user.id, approves, governs, sees: teamIds, today };
    const after = readCursor(query.cursor, position);
    return readAtOnce(scope, async (reader) => {
      const { entries, counts } = await readInbox(reader, reach, query.kind ?? INBOX_KINDS, after, query.limit + 1);
      const { items, nextCursor } = cutPage(entries, query.limit, (entry) => [entry.rank, entry.id]);
      const total = Object.values(counts).reduce((sum, count) => sum + count);
      return { items: await inboxItems(reader, items), nextCursor, total, counts };
    });
  },
});

const dismiss = route({
  endpoint: 'POST /api/v1/alerts/{id}/dismissal',
  summary: 'Takes an alert out of the inbox',
  access: 'actions.approve',
  params: idParams,
  over: ({ reader, params }) => scopeOfRow(reader, 'alert', params.id),
  handle: ({ scope, params }) => dismissAlert(scope, params.id),
});

export const inboxRoutes = [list, dismiss] as const;
