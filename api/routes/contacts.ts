import { z } from 'zod';
import { CONTACT_STATUSES, reviewContacts } from '../../domain/contact-review.js';
import { confirmContact, listContacts, removeContact } from '../../store/contacts.js';
import { latestRecords } from '../../store/latest-records.js';
import { loadAliases } from '../../store/subjects.js';
import { email, id, idParams, instant, name } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';

const contact = z.object({ id, client: z.string(), email: z.string(), confirmedAt: instant });

const review = z.object({
  client: z.string(),
  status: z.enum(CONTACT_STATUSES).describe('`changed` means that the source does not list the confirmed address'),
  owes: z.boolean(),
  confirmed: contact.nullable().describe('The one address that reminders go to'),
  suggestions: z.array(z.string()).describe('Other addresses in the source. None is used until it is confirmed'),
});

const list = route({
  endpoint: 'GET /api/v1/contacts',
  summary: 'Each client that has a billing contact, is listed with one in the source, or owes money',
  access: 'organization.manage',
  over: 'organization',
  query: pageQuery,
  response: pageOf(review),
  async handle({ scope, query }) {
    const clients = reviewContacts({
      confirmed: await listContacts(scope),
      listed: await latestRecords(scope, 'contact'),
      receivables: await latestRecords(scope, 'receivable'),
      aliases: await loadAliases(scope),
    });
    return paginate(
      query,
      z.string(),
      async (after = '') => clients.filter(({ key }) => key > after),
      ({ key }) => key,
    );
  },
});

const confirm = route({
  endpoint: 'POST /api/v1/contacts',
  summary: "Confirm a client's billing address, in the place of any earlier one",
  access: 'organization.manage',
  over: 'organization',
  body: z.object({ client: name, email }),
  status: 201,
  response: contact,
  handle: ({ scope, body }) => confirmContact(scope, body),
});

const remove = route({
  endpoint: 'DELETE /api/v1/contacts/{id}',
  summary: 'Remove a billing contact. The client gets no reminder until another is confirmed',
  access: 'organization.manage',
  over: 'organization',
  params: idParams,
  handle: ({ scope, params }) => removeContact(scope, params.id),
});

export const contactRoutes = [list, confirm, remove] as const;
