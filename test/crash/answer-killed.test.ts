import { afterAll, expect, test } from 'vitest';
import { AGENCY } from '../support/agency.js';
import { analyzeJson, startDeployment } from '../support/analyze.js';
import { calling, citing } from '../support/conversation.js';
import { startFakeModel } from '../support/fake-model.js';
import { writer } from '../support/fake-writer.js';
import { until } from '../support/until.js';

const model = await startFakeModel({ reply: writer() });
const deployment = await startDeployment({ ...model.env, CADRE_ORG: 'default' });
afterAll(() => Promise.all([deployment.close(), model.close()]));

test('a worker killed in the middle of an answer is replaced, and no finished call is made again', async () => {
  const { db } = await deployment.open();
  await analyzeJson(deployment, AGENCY);
  model.requests.length = 0;
  model.always(citing);
  model.script(calling('look_up', { kpi: 'cash' }), calling('rank', { kpi: 'client_balance' }), { hold: true });

  const asking = deployment.cadre(['ask', 'Who owes us the most?', '--json']);
  await until(model.holding);
  await deployment.server.stop('SIGKILL');

  const { code, stdout } = await asking;
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { writer: 'model', answer: expect.stringMatching(/^Open balance for Verdana-Rey Outfitters is \$56,297/) },
  ]);
  const resultsSeen = ({ body }) => body.messages.filter(({ role }) => role === 'tool').length;
  expect(model.requests.map(resultsSeen)).toEqual([0, 1, 2, 2]);
  const where = { revision: { run: { kind: 'agent' } } };
  const steps = await db.runStep.findMany({ where, orderBy: { startedAt: 'asc' } });
  expect(steps.map(({ name, attempts }) => `${name} ${attempts}`)).toEqual([
    ...['assembleContext 1', 'callModel/1 1', 'callTool/1/0 1', 'callModel/2 1', 'callTool/2/0 1'],
    ...['callModel/3 2', 'checkAnswer/3 1', 'reply 1'],
  ]);
  expect(await db.action.count({ where: { type: 'reply' } })).toBe(1);
});
