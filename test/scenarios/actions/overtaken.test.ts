import { expect, test } from 'vitest';
import { day, type Office } from '../../support/office.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const { served, open, after } = officesForFile();

/** Holds a run up once it has read its sources, until `meanwhile` is done. */
async function runAround(office: Office, meanwhile: () => Promise<void>) {
  let overtaken = false;
  after.collect = async () => {
    delete after.collect;
    await until(() => overtaken);
  };
  const late = office.run();
  await until(() => !after.collect);
  await meanwhile();
  overtaken = true;
  return late;
}

test('a run that is held up, and ends after one that read newer data, does not undo what that one proposed', async () => {
  const office = await open({ debts: [['Alder', 900, 20]], contacts: ['Alder', 'Birch'] });
  await runAround(office, async () => {
    await office.owe([['Birch', 700, 20]]);
    await office.run();
  });

  expect(await office.actions('reminder')).toMatchObject([{ about: 'Birch', status: 'held' }]);
  expect(await served.db.runRevision.count({ where: { status: 'completed' } })).toBe(2);
});

test('its brief is still proposed if the newer reading gave none, and its reminders are not', async () => {
  const office = await open({ debts: [['Alder', 900, 20]], contacts: ['Alder', 'Birch'] });
  const oweAsYesterday = () => office.owe([['Alder', 900, 20]], day(-1));
  await oweAsYesterday();
  await office.run(day(-1));
  await office.owe([['Birch', 700, 20]]);
  await runAround(office, async () => {
    await oweAsYesterday();
    expect((await office.run()).status).toBe('unchanged');
  });

  expect((await office.actions('brief')).map(({ date }) => date)).toEqual([day(-1), day()]);
  expect(await office.actions('reminder')).toMatchObject([{ about: 'Alder', status: 'held' }]);
});
