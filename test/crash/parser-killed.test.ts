import { expect, onTestFinished, test } from 'vitest';
import { serveApi } from '../support/api.js';
import { giveFile } from '../support/attachments.js';
import { createDeployment } from '../support/deployment.js';
import { endlessPdf } from '../support/documents.js';
import { openOffice } from '../support/office.js';
import { descendantsOf, liveProcesses } from '../support/processes.js';
import { until } from '../support/until.js';

test('a parser that hangs dies with its worker, and the next worker settles the file once', async () => {
  const deployment = await createDeployment();
  const servers = await deployment.open();
  const api = await serveApi(servers);
  const office = await openOffice({ ...servers, api }, { connected: false, shadow: true, contacts: [] });
  onTestFinished(async () => {
    await Promise.all([office.close(), api.close()]);
    await deployment.close();
  });

  const worker = deployment.spawn(['worker']);
  const settled = giveFile(office, 'hangs.pdf', endlessPdf());
  // Only a parser that has the file in hand is this large.
  const family = await until(() => {
    const found = descendantsOf(`${worker.pid}`);
    return found.some(({ command, kilobytes }) => command.endsWith(' pdf') && kilobytes > 120_000) && found;
  });
  await worker.stop('SIGKILL');
  await until(() => !liveProcesses().some(({ pid }) => family.some((member) => member.pid === pid)), 10_000);

  deployment.spawn(['worker'], { env: { CADRE_PARSER_SECONDS: '1' } });
  expect(await settled).toMatchObject({ status: 'skipped', reason: expect.stringMatching(/hung on it/) });
  expect(await servers.db.auditEvent.count({ where: { action: 'attachment.skipped' } })).toBe(1);
});
