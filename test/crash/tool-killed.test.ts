import { expect, onTestFinished, test } from 'vitest';
import { calling } from '../support/conversation.js';
import { servedForFile } from '../support/served.js';
import { openTeams } from '../support/teams.js';
import { equipWithDesk } from '../support/tools.js';
import { until } from '../support/until.js';

const served = servedForFile();

test('a worker killed in the middle of a call leaves it to a person, and makes no second one', async () => {
  const teams = await openTeams(served);
  onTestFinished(teams.close);
  const { desk } = await equipWithDesk(served.api, teams, { timeoutSeconds: 10 });
  const doomed = served.deployment.spawn(['worker']);
  teams.model.script(calling('tickets_file', { title: 'Exports are slow' }));
  const call = await teams.held(await teams.assign());
  desk.script.push({ hold: true });
  await teams.decide(call);
  await until(() => desk.holding() === 1);
  await doomed.stop('SIGKILL');

  served.deployment.spawn(['worker']);
  await teams.idle();
  expect(await teams.list('/inbox')).toMatchObject([{ kind: 'unknown_send', delivery: { actionId: call.id } }]);
  expect(desk.calls).toHaveLength(1);
});
