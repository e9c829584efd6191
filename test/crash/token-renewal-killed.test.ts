import { expect, test } from 'vitest';
import { startSweeping } from '../../api/orchestration/schedules.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();

/** Has the process killed once Intuit has rotated the token, before it hears the new one. */
async function killedInRenewal(begin: (office) => Promise<{ stop(signal): Promise<unknown>; exited }>) {
  const [office, books] = await Promise.all([openLiveOffice(served), quickBooksForTest({ grace: true })]);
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

test('where nothing would try again, the sweep finishes the renewal', async () => {
  const { office, books } = await killedInRenewal(async ({ organization }) =>
    served.deployment.spawn(['sources'], { env: { CADRE_ORG: organization.slug } }),
  );
  const open = () => served.db.sourceLink.count({ where: { renewingSince: { not: null } } });
  expect(await open()).toBe(1);
  served.deployment.spawn(['worker']);
  await startSweeping(served);
  await until(async () => (await open()) === 0);
  books.passDay();
  expect(await office.ask('POST /sources/connections/quickbooks/test')).toMatchObject({ ok: true });
});
