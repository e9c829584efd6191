import { expect, test } from 'vitest';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const { served, open, after } = officesForFile();

test('a run that is held up, and ends after one that read newer data, does not undo what that one proposed', async () => {
  const office = await open({ debts: [['Alder', 900, 20]], contacts: ['Alder', 'Birch'] });
  let overtaken = false;
  after.collect = async () => {
    delete after.collect;
    await until(() => overtaken);
  };
  const late = office.run();
  await until(() => !after.collect);

  await office.owe([['Birch', 700, 20]]);
  await office.run();
  overtaken = true;
  await late;

  expect(await office.actions('reminder')).toMatchObject([{ about: 'Birch', status: 'held' }]);
  expect(await served.db.runRevision.count({ where: { status: 'completed' } })).toBe(2);
});
