import { expect, test } from 'vitest';
import { startSweeping } from '../../api/orchestration/schedules.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();

/** Has the process killed once Intuit has rotated the token, before it hears the new one. */
async function killedInRenewal(begin: (office) => Promise<{ stop(signal): Promise<unknown>; exited }>, grace = true) {
  const [office, books] = await Promise.all([openLiveOffice(served), quickBooksForTest({ grace })]);
  await office.connect(books.connection());
  books.expireAccessTokens();
  const begun = Promise.resolve(office).then(begin);
  books.on(/^\/token/, async () => void (await (await begun).stop('SIGKILL')), 1);
  await (await begun).exited;
  expect(books.count(/^\/token/)).toBe(2);
  return { office, books };
}

test('a worker killed in a renewal is replaced within the grace, and the connection outlives the old token', async () => {
  let run;
  const { office, books } = await killedInRenewal(async ({ start }) => {
    run = await start();
    return served.deployment.spawn(['worker']);
  });
  const worker = served.deployment.spawn(['worker']);
  const ended = await office.ended(run);
  expect([ended.collect.attempts, ended.value('cash')]).toEqual([2, 404511.54]);
  books.passDay();
  expect(await office.ask('POST /sources/connections/quickbooks/test')).toMatchObject({ ok: true });
  await worker.stop();
});

test('where the old token fails at once, the owner is asked once to reconnect, and that mends it', async () => {
  const { office, books } = await killedInRenewal(
    async ({ organization }) => served.deployment.spawn(['sources'], { env: { CADRE_ORG: organization.slug } }),
    false,
  );
  const worker = served.deployment.spawn(['worker']);
  const tested = () => office.ask('POST /sources/connections/quickbooks/test');
  const refused = { ok: false, message: expect.stringContaining('Reconnect') };
  expect([await tested(), await tested()]).toEqual([refused, refused]);
  expect([books.count(/^\/token/), (await office.alerts('source_dead')).length]).toEqual([3, 1]);
  await office.connect(books.connection());
  expect(await tested()).toMatchObject({ ok: true });
  await worker.stop();
});

test('where nothing would try again, the sweep finishes the renewal', async () => {
  const { office, books } = await killedInRenewal(async ({ organization }) =>
    served.deployment.spawn(['sources'], { env: { CADRE_ORG: organization.slug } }),
  );
  const open = () => served.db.sourceLink.count({ where: { renewingSince: { not: null } } });
  expect(await open()).toBe(1);
  const [{ checkedAt }] = await office.connections();
  served.deployment.spawn(['worker']);
  await startSweeping(served);
  await until(async () => (await office.connections())[0].checkedAt > checkedAt);
  expect(await open()).toBe(0);
  books.passDay();
  expect(await office.ask('POST /sources/connections/quickbooks/test')).toMatchObject({ ok: true });
});
