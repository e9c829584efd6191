import { z } from 'zod';
import { type Capability, can } from '../../domain/access.js';
import { localDate } from '../../domain/calendar.js';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { ALERT_KINDS, dismissAlert } from '../../store/actions/alerts.js';
import { listBreaches } from '../../store/actions/breaches.js';
import { countInbox, INBOX_KINDS, listAlerts, listInbox } from '../../store/actions/inbox.js';
import { listActions, listDeliveries, scopeOfRow } from '../../store/actions/listing.js';
import { listInsights } from '../../store/memory/insights.js';
import { actionSchema, actionViews, deliverySchema, deliveryView, flagSchema, flagViews } from '../actions/views.js';
import { id, idParams, instant } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { insightSchema, insightViews } from '../memory/views.js';

const alertSchema = z.object({
  id,
  kind: z.string().describe(`One of ${ALERT_KINDS.join(', ')}`),
  title: z.string(),
  message: z.string(),
  employeeId: id.nullable(),
  runId: id.nullable(),
  actionId: id.nullable(),
  createdAt: instant,
});

const item = z.object({
  kind: z.enum(INBOX_KINDS),
  id,
  approval: actionSchema.optional(),
  delivery: deliverySchema.optional().describe('For an unknown send or a dead letter'),
  alert: alertSchema.optional(),
  flag: flagSchema.optional().describe('One that is assigned to you'),
  insight: insightSchema.optional().describe('One that waits for review'),
});

const list = route({
  endpoint: 'GET /api/v1/inbox',
  summary: 'Everything that waits for you, the most urgent first',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery,
  response: pageOf(item).extend({ total: z.int() }),
  async handle({ scope, caller, organization, chart, teamIds, query }) {
    const holding = (capability: Capability): string[] =>
      [...chart.values()].filter((node) => can(caller.grants, capability, node)).map((node) => node.id);
    const [approves, governs] = [holding('actions.approve'), holding('memory.govern')];
    const today = localDate(new Date(), organizationSettingsSchema.parse(organization.settings).timeZone);
    const reach = { userId: caller.user.id, approves, governs, sees: teamIds, today };
    const [page, total] = await Promise.all([
      paginate(
        query,
        z.tuple([z.int32(), id]),
        (after, take) => listInbox(scope, reach, after, take),
        (entry): [number, string] => [entry.rank, entry.id],
      ),
      countInbox(scope, reach),
    ]);

    const ids = page.items.map((entry) => entry.id);
    const where = { id: { in: ids } };
    const [approvals, deliveries, alerts, flags, insights] = await Promise.all([
      listActions(scope, where).then((rows) => actionViews(scope, rows)),
      listDeliveries(scope, where).then((rows) => rows.map(deliveryView)),
      listAlerts(scope, ids),
      listBreaches(scope, where).then((rows) => flagViews(scope, rows)),
      listInsights(scope, where).then((rows) => insightViews(scope, rows)),
    ]);
    const items = page.items.map((entry) => {
      const own = (row: { id: string }): boolean => row.id === entry.id;
      return {
        ...entry,
        approval: approvals.find(own),
        delivery: deliveries.find(own),
        alert: alerts.find(own),
        flag: flags.find(own),
        insight: insights.find(own),
      };
    });
    return { ...page, items, total };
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
