import { expect, test } from 'vitest';
import { addBudget, addPerson, addService } from '../support/agency-trackers.js';
import { productiveAccount } from '../support/fake-productive.js';
import { analyzeAgency } from '../support/pure-analysis.js';
import { recordingsOf } from '../support/recordings.js';
import { connectProductive, failureOf } from '../support/trackers.js';

const { json, unread } = recordingsOf('productive');

/** A recording as it would be with the relationships and fields that Cadre asks for. Its own values stay. */
function completed(reply, links: Record<string, string | null>, fields = {}) {
  const related = Object.entries(links).map(([name, id]) => [name, { data: id && { id } }]);
  const data = [reply.data].flat().map((row) => ({
    ...row,
    attributes: { ...fields, ...row.attributes },
    relationships: { ...row.relationships, ...Object.fromEntries(related) },
  }));
  return { ...reply, data };
}

/** An account of one person and one budget, in which `replay` puts recordings in the place of lists. */
async function studio() {
  const account = productiveAccount();
  const person = addPerson(account, 'Ada Example', [['2026-01-05', null, [8, 8, 8, 8, 8, 0, 0], 31]]);
  const deal = addBudget(account, 'Website', 200_000);
  const productive = await connectProductive(account, { notDelivery: ['nobody'] });
  function replay(bodies) {
    productive.intercept(({ path }) => {
      const body = bodies[path.split('/').at(-1)];
      return body && { body };
    });
    return productive.readAfresh();
  }
  return { ...productive, person, deal, replay };
}

test("a day's three entries are read to their 540 minutes, and an empty day to none", async () => {
  const { account, person, deal, replay } = await studio();
  addService(account, deal, 10_000, { id: '16887825' });
  const fields = { billable_time: 0, rejected: false, updated_at: account.now };
  const day = completed(json('time-entries-day.json'), { person }, fields);
  expect((await replay({ time_entries: day })).records.time).toMatchObject([
    { date: '2026-09-15', project: 'Website', hours: 5 },
    { date: '2026-09-15', project: 'Website', hours: 4 },
  ]);
  const short = { ...day, data: day.data.slice(1) };
  expect((await failureOf(replay({ time_entries: short }))).message).toContain('changed while they were read');
  expect((await replay({ time_entries: json('time-entries-empty.json') })).records.time).toEqual([]);
});

test('a non-billable service burns nothing, and its price gives the usage that it states', async () => {
  const { person, deal, replay } = await studio();
  const recorded = json('time-entry-with-service.json');
  const entries = completed(recorded, { person });
  const services = completed({ data: recorded.included }, { deal });
  expect((await replay({ time_entries: entries, services })).records.time).toMatchObject([
    { task: 'Acquiring new clients', hours: 5, billable: false, amount: 0 },
  ]);

  const { worked_time, budget_used } = recorded.included[0].attributes;
  Object.assign(entries.data[0].attributes, { time: worked_time, billable_time: worked_time });
  const collection = await replay({ time_entries: entries, services });
  expect(collection.records.time).toMatchObject([{ hours: 14, amount: budget_used / 100, currency: 'USD' }]);
  expect((await analyzeAgency({}, { collection })).kpi('project_burn_pct', 'Website').value).toBe(70);
});

test("a sale is no budget, and as one it has its amount in the organization's currency", async () => {
  const { person, replay } = await studio();
  const page = completed(json('deals-page.json'), { project: null, company: null, contract: null });
  // It is the first of 5,588 pages.
  expect((await failureOf(replay({ deals: page }))).message).toContain('another host');
  expect((await failureOf(replay({ deals: { ...page, links: {} } }))).message).toContain('deals changed');

  const deals = { data: page.data };
  expect((await replay({ deals })).records.budget).toBeUndefined();
  page.data[0].attributes.budget = true;
  const services = completed(json('services-by-deal.json'), { deal: '749' });
  const time_entries = completed(json('time-entry-with-service.json'), { person, service: '833' });
  time_entries.data[0].attributes.billable_time = 300;
  const unpriced = await replay({ deals, services, time_entries });
  expect(unpriced.records.budget).toMatchObject([{ project: 'Testna ponuda', amount: 1727.82, currency: 'USD' }]);
  // The service is one piece, with no estimate.
  expect(unpriced.records.time).toMatchObject([{ task: 'Android aplikacija', hours: 5, amount: null }]);

  services.data[0].attributes.estimated_time = 300;
  expect((await replay({ deals, services, time_entries })).records.time).toMatchObject([{ amount: 1727.82 }]);
});

test.each([1, 2, 3, 1021])('bookings by method %i take the 48 and 56 hours that they state', async (method) => {
  const { person, intercept, readAfresh } = await studio();
  const body = completed(json('bookings.json'), { person, event: '2' });
  for (const { attributes } of body.data) attributes.booking_method_id = method;
  intercept(({ path }) => (path.endsWith('bookings') ? { body } : undefined));
  for (const [date, hoursOff] of [
    ['2026-10-20', 48],
    ['2026-12-22', 56],
    // The window has four of the second booking's seven days.
    ['2026-12-16', 32],
  ]) {
    const { measures } = await analyzeAgency({}, { collection: await readAfresh({}, { date }), date });
    expect(Number(measures.get('available_hours').total)).toBe(160 - hoursOff);
  }
});

test.each([
  ['bookings', 'bookings.json'],
  ['deals', 'deals-page.json'],
  ['time_entries', 'time-entries-day.json'],
])('%s without the relationships that were asked for are not read as having none', async (list, name) => {
  const { replay } = await studio();
  expect(await failureOf(replay({ [list]: json(name) }))).toMatchObject({ failure: 'refused' });
});

test.each([
  ['error-401.json', 401, 'dead'],
  ['error-404.json', 404, 'refused'],
  ['error-404.json', 200, 'refused'],
])('%s under %i is a failure of the kind %s', async (name, status, failure) => {
  const { intercept, read } = await studio();
  intercept(({ path }) => (path.endsWith('time_entries') ? { status, body: json(name) } : undefined));
  expect(await failureOf(read())).toMatchObject({ failure });
});

test('no recording was left out', () => expect(unread()).toEqual([]));
