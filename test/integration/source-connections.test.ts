import { expect, test } from 'vitest';
import { PAUSE } from '../../domain/sources.js';
import { checkSource } from '../../integrations/sources/read-source.js';
import { sourceContext } from '../../store/sources/context.js';
import { getLink } from '../../store/sources/links.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();

async function connected() {
  const [office, books] = await Promise.all([openLiveOffice(served), quickBooksForTest()]);
  await office.connect(books.connection());
  const source = (await getLink(office.scope, 'quickbooks')).connection;
  return { office, books, source, context: () => sourceContext(office.scope, source) };
}

test('a consent works once, in the session that began it, and then the analyst reads the source', async () => {
  const [office, books] = await Promise.all([openLiveOffice(served), quickBooksForTest()]);
  const { consentUrl } = await office.connect(books.app);
  const back = new URL((await fetch(consentUrl, { redirect: 'manual' })).headers.get('Location'));
  expect(back.origin + back.pathname).toBe(`${served.api.url}/sources/callback`);
  const finish = (as) => as('POST /api/v1/sources/consents', { body: Object.fromEntries(back.searchParams) });

  expect((await finish(await served.api.signedIn(office.owner.id))).status).toBe(400);
  expect(await office.connections()).toEqual([]);
  expect([(await finish(office.owner)).status, (await finish(office.owner)).status]).toEqual([200, 400]);

  const analyst = await office.employee();
  expect(await office.connections()).toMatchObject([
    { status: 'ok', config: { realmId: '9130357' }, readers: [{ employeeId: analyst.id, everyDays: 1 }] },
  ]);
  expect((await office.ask(`GET /employees/${analyst.id}`)).nextRuns).not.toEqual([]);

  await office.ask('DELETE /sources/connections/quickbooks');
  expect(await office.employee()).toMatchObject({ version: 3 });
  expect(await served.db.credential.count({ where: { organizationId: office.organization.id } })).toBe(0);
});

test('bad input is named by its label, and a credential that does not work replaces nothing', async () => {
  const { office, books, source, context } = await connected();
  const good = books.connection();
  const refusal = (body) => office.connect(body).catch(({ message }) => message);
  expect(await refusal({ ...good, config: { ...good.config, baseUrl: 'http://books.invalid' } })).toContain(
    'API address: must be',
  );
  expect(await refusal({ ...good, secret: { ...good.secret, clientSecret: 'mistyped' } })).toContain(
    'Nothing was saved',
  );
  await expect(office.assign('quickbooks', { scope: { months: 1 } })).rejects.toThrow('Months of history');
  expect((await checkSource(source, await context())).ok).toBe(true);

  await served.db.employee.update({ where: { id: (await office.employee()).id }, data: { managed: true } });
  await expect(office.assign('quickbooks', {})).rejects.toThrow('managed for you');
});

test('of many workers that find the token expired, one renews it', async () => {
  const { books, source, context } = await connected();
  books.expireAccessTokens();
  const results = await Promise.all(Array.from({ length: 4 }, async () => checkSource(source, await context())));
  expect(results.map(({ ok }) => ok)).toEqual([true, true, true, true]);
  expect(books.count(/^\/token/)).toBe(2);
  expect(await served.db.sourceLink.count({ where: { renewingSince: { not: null } } })).toBe(0);
});

test('a secret opens for no other address than the one that it was given for', async () => {
  const { office, books, source: pinned, context } = await connected();
  const moved = await quickBooksForTest();
  await office.connect(moved.connection());
  books.requests.length = 0;
  expect((await checkSource(pinned, await context())).message).toContain('was changed or removed');
  expect(books.requests).toEqual([]);
});

test('workers book one rate limit between them, and a pause holds them all', async () => {
  const { context } = await connected();
  const links = await Promise.all([1, 2, 3, 4].map(async () => (await context()).link));
  const hours = async (waitMs) => Math.round((await waitMs) / 3_600_000);
  const waits = await Promise.all(links.map((link) => hours(link.pace('daily', 3_600_000, 3_600_000))));
  expect(waits.sort()).toEqual([0, 0, 1, 2]);
  await Promise.all([links[0].pause(7_200_000), links[1].pause(3_600_000)]);
  expect(await hours(links[2].pace(PAUSE, 0, 0))).toBe(2);
});
