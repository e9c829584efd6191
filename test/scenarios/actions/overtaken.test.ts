import { expect, test } from 'vitest';
import { day, type Office } from '../../support/office.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const { served, open, after } = officesForFile();

/** Holds a run up after one of its steps, until `meanwhile` is done. */
async function runAround(office: Office, step: string, meanwhile: () => Promise<void>) {
  let overtaken = false;
  after[step] = async () => {
    delete after[step];
    await until(() => overtaken);
  };
  const late = office.run();
  await until(() => !after[step]);
  await meanwhile();
  overtaken = true;
  return late;
}

test.each(['loadMemory', 'collect'])(
  'a run that is held up after %s does not undo what one with newer files proposed',
  async (step) => {
    const office = await open({ debts: [['Alder', 900, 20]], contacts: ['Alder', 'Birch'] });
    await runAround(office, step, async () => {
      await office.owe([['Birch', 700, 20]]);
      await office.run();
    });

    expect(await office.actions('reminder')).toMatchObject([{ about: 'Birch', status: 'held' }]);
    expect(
      await served.db.runRevision.count({ where: { organizationId: office.organization.id, status: 'completed' } }),
    ).toBe(2);
  },
);

test('its brief is still proposed if the newer reading gave none, and its reminders are not', async () => {
  const office = await open({ debts: [['Alder', 900, 20]], contacts: ['Alder', 'Birch'] });
  const oweAsYesterday = () => office.owe([['Alder', 900, 20]], day(-1));
  await oweAsYesterday();
  await office.run(day(-1));
  await office.owe([['Birch', 700, 20]]);
  await runAround(office, 'collect', async () => {
    await oweAsYesterday();
    expect((await office.run()).status).toBe('unchanged');
  });

  expect((await office.actions('brief')).map(({ date }) => date)).toEqual([day(-1), day()]);
  expect(await office.actions('reminder')).toMatchObject([{ about: 'Alder', status: 'held' }]);
});
