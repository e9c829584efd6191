import { expect, test } from 'vitest';
import { connectEmbedder } from '../../support/code-search.js';
import { officesForFile } from '../../support/offices.js';
import { remembering } from '../../support/team-memory.js';
import { until } from '../../support/until.js';

const offices = officesForFile();

test('with an embedding model, a task in other words gets the example, and a forgotten one loses its vector', async () => {
  const teams = remembering(await offices.openTeams());
  const reworded = { title: 'Reimburse purchases' };
  const { task } = await teams.decided({ title: 'Refund orders' }, { note: 'Say who may approve one.' });
  expect((await teams.run(reworded)).recalled('example')).toEqual([]);

  await connectEmbedder(teams, { synonyms: { reimburse: 'refund', purchases: 'orders' } });
  const vectors = () => teams.db.embedding.count({ where: { teamId: teams.product.id } });
  await until(vectors);
  expect((await teams.run(reworded)).recalled('example')).toMatchObject([{ taskId: task.id }]);
  expect((await teams.run({ title: 'Dark mode' })).recalled('example')).toEqual([]);

  await teams.ask(`DELETE /lessons/${(await teams.lessons())[0].id}`);
  expect(await vectors()).toBe(0);
});
