import { expect, onTestFinished, test } from 'vitest';
import { ensureEmployee } from '../../api/orchestration/staffing.js';
import { enterOrganization } from '../../cli/organization.js';
import { setDial, setGrant } from '../../store/actions/autonomy.js';
import { addRecipient } from '../../store/recipients.js';
import { AGENCY } from '../support/agency.js';
import { analyzeJson } from '../support/analyze.js';
import { createDeployment } from '../support/deployment.js';
import { startMailbox } from '../support/mailbox.js';

test('cadre analyze, with no other worker, sends a granted brief before it exits', async () => {
  const mailbox = await startMailbox();
  const deployment = await createDeployment(mailbox.env);
  onTestFinished(mailbox.close);
  onTestFinished(deployment.close);
  const { scope } = await enterOrganization(await deployment.open());
  const { id } = await ensureEmployee(scope, 'ops-analyst');
  await setDial(scope, id, 'gated', true);
  expect((await deployment.cadre(['eval', '--employee', 'ops-analyst'])).code).toBe(0);
  await setGrant(scope, id, 'brief', 'auto');
  await addRecipient(scope, { audience: 'ceo', channel: 'email', address: 'ceo@example.com', category: null });

  await analyzeJson(deployment, AGENCY);
  expect(mailbox.messages).toMatchObject([
    { recipients: ['ceo@example.com'], text: expect.stringContaining('$404,512') },
  ]);
  expect(await scope.db.delivery.count({ where: { channel: 'email', status: 'sent' } })).toBe(1);
});
