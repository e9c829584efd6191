import { afterEach, expect, test } from 'vitest';
import { startWorker } from '../../cli/servers/worker.js';
import { createDeployment, type Deployment } from '../support/deployment.js';

const deployments: Deployment[] = [];
afterEach(() => Promise.all(deployments.splice(0).map((deployment) => deployment.close())));

async function deploy(env?: Record<string, string>) {
  const deployment = await createDeployment(env);
  deployments.push(deployment);
  return deployment;
}

test('two databases on one Temporal have their own task queues, and each keeps its own', async () => {
  const [first, second] = [await deploy(), await deploy()];
  const servers = await first.open();
  const worker = await startWorker(servers, { noop: async () => {} });
  await worker.stop();
  expect((await first.open()).taskQueue).toBe(servers.taskQueue);
  expect((await second.open()).taskQueue).not.toBe(servers.taskQueue);
});
