import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { erasureWorkflowId } from '../../domain/work.js';
import { createDeployment } from '../support/deployment.js';
import { ANALYZE } from '../support/embedded.js';
import { columnsMatching } from '../support/everywhere.js';
import { until } from '../support/until.js';

test("an organization's erasure that is killed halfway, and whose workflow is lost, is finished by the sweep", async () => {
  const deployment = await createDeployment();
  onTestFinished(deployment.close);
  await deployment.cadre(ANALYZE);
  await deployment.cadre(['halt']);
  const { db, temporal, databaseUrl } = await deployment.open();
  const { id } = await db.organization.findFirstOrThrow();
  const erase = ['data', 'erase-organization', 'default'];
  expect(await deployment.cadre(erase)).toMatchObject({ code: 2, stderr: expect.stringContaining('erase default') });

  const obstacle = new pg.Client(databaseUrl);
  await obstacle.connect();
  onTestFinished(() => obstacle.end());
  await obstacle.query('BEGIN; SELECT FROM "Blob" FOR UPDATE');
  const command = deployment.spawn([...erase, '--confirm', 'erase default']);
  await until(async () => (await db.snapshot.count()) === 0);
  await command.stop('SIGKILL');
  await temporal.workflow.getHandle(erasureWorkflowId(id)).terminate();
  await obstacle.query('ROLLBACK');
  expect(await db.employee.count()).toBe(1);
  expect(await deployment.cadre(['audit', 'verify'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('is being erased'),
  });

  deployment.spawn(['worker']);
  await until(() => db.erasure.count({ where: { finishedAt: { not: null } } }), 150_000);
  expect(await columnsMatching(databaseUrl, new RegExp(`${id}|Lindqvist`))).toEqual(['Erasure.organizationId']);
}, 240_000);
