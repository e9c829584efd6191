import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import proto from '@temporalio/proto';
import getPort from 'get-port';
import { afterAll, describe, expect, inject, test } from 'vitest';
import { openServers } from '../../cli/servers/open.js';
import { packageRoot, readSettings } from '../../settings.js';
import { createDeployment, scratchFolder } from '../support/deployment.js';
import { ANALYZE } from '../support/embedded.js';
import { startTerminator } from './support/terminator.js';

function makeSecrets(folder = scratchFolder(), ...options: string[]) {
  execFileSync('sh', [join(packageRoot, 'deploy/secrets.sh'), folder, ...options]);
  return (path: string) => join(folder, path);
}

/** A worker's certificate that ends in that many days. */
function issue(path: (name: string) => string, days: number, out: string) {
  const authority = ['-CA', path('authority/temporal-ca.pem'), '-CAkey', path('authority/temporal-ca.key')];
  const request = execFileSync('openssl', ['req', '-new', '-key', path('worker/temporal.key'), '-subj', '/CN=worker']);
  execFileSync('openssl', ['x509', '-req', ...authority, '-days', `${days}`, '-out', path(out)], {
    input: request,
    stdio: 'pipe',
  });
  return path(out);
}

const [ours, theirs] = [makeSecrets(), makeSecrets()];
const upstream = inject('servers').temporalAddress;
const terminator = async (more: object) =>
  startTerminator({ port: await getPort(), upstream, secrets: ours('temporal'), ...more });
const [byCertificate, byKey] = [await terminator({ cloud: true }), await terminator({ cloud: true, apiKey: 'right' })];
const deployment = await createDeployment();
const { temporal } = await deployment.open(); // It adds the search attributes, as an operator would.
afterAll(() => Promise.all([deployment.close(), byCertificate.stop(), byKey.stop()]));

const trust = { TEMPORAL_TLS_CA: ours('worker/temporal-ca.pem'), TEMPORAL_TLS_SERVER_NAME: 'temporal' };
const pairOf = (path) => ({
  TEMPORAL_TLS_CERT: path('worker/temporal.pem'),
  TEMPORAL_TLS_KEY: path('worker/temporal.key'),
});
const mutual = { ...trust, ...pairOf(ours), TEMPORAL_ADDRESS: byCertificate.address };
const keyed = { ...trust, TEMPORAL_API_KEY: 'right', TEMPORAL_ADDRESS: byKey.address };
const connectWith = (env: object) => openServers(readSettings({ ...deployment.env, ...env }));

describe('with a Temporal that refuses the operator service, as Temporal Cloud does', () => {
  test.each([
    ['a certificate', mutual],
    ['an API key', keyed],
  ])('the client and the worker get in with %s', async (_, env) => {
    const { code, stdout, stderr } = await deployment.cadre(ANALYZE, { env });
    expect(code, stderr).toBe(0);
    expect(JSON.parse(stdout).status).toBe('completed');
  });

  test('a namespace without the search attributes is served, with the command that adds them', async () => {
    const workflowExecutionRetentionPeriod = proto.google.protobuf.Duration.fromObject({ seconds: 86_400 });
    await temporal.workflowService.registerNamespace({ namespace: 'bare', workflowExecutionRetentionPeriod });
    const env = { ...keyed, TEMPORAL_NAMESPACE: 'bare' };
    const command = '--namespace bare --search-attribute OrganizationId=Keyword';
    const api = deployment.spawn(['api'], { env });
    await api.waitFor(/Cadre is running/);
    expect(api.output.stderr).toContain(command);
    await api.stop();
    const { code, stderr } = await deployment.cadre(['worker'], { env });
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining('Add the search attributes')]);
    expect(JSON.parse((await deployment.cadre(['doctor', '--json'], { env })).stdout).findings).toContainEqual(
      expect.objectContaining({ check: 'temporal', status: 'failure', advice: expect.stringContaining(command) }),
    );
  });
});

test.each([
  ['no certificate', { TEMPORAL_TLS_CERT: '', TEMPORAL_TLS_KEY: '' }, 'asks for a client certificate'],
  ["another authority's certificate", pairOf(theirs), "refuses Cadre's certificate"],
  ['another authority', { TEMPORAL_TLS_CA: theirs('worker/temporal-ca.pem') }, 'Set TEMPORAL_TLS_CA'],
  ['another name', { TEMPORAL_TLS_SERVER_NAME: 'other' }, 'another name (DNS:temporal)'],
  ['another key', { TEMPORAL_TLS_KEY: ours('api/temporal.key') }, 'is not the key of TEMPORAL_TLS_CERT'],
  ['an expired certificate', { TEMPORAL_TLS_CERT: issue(ours, -1, 'expired.pem') }, 'which expired on'],
  ['a key for a certificate', { TEMPORAL_TLS_CERT: ours('worker/temporal.key') }, 'is not a certificate'],
  ['a missing file', { TEMPORAL_TLS_CA: ours('none.pem') }, 'cannot be read (ENOENT)'],
  ['a server with no TLS', { TEMPORAL_ADDRESS: upstream }, 'does not speak TLS'],
  ['a wrong API key', { TEMPORAL_ADDRESS: byKey.address, TEMPORAL_API_KEY: 'wrong' }, 'does not admit Cadre'],
])('%s is refused with the reason', async (_, change, reason) => {
  await expect(connectWith({ ...mutual, ...change })).rejects.toThrow(reason);
});

test('a start replaces a certificate that has under a year left, and nothing else', () => {
  const files = ['worker/temporal.pem', 'api/temporal.pem', 'worker/temporal-ca.pem', 'worker/cadre.password'];
  const read = () => files.map((file) => readFileSync(theirs(file), 'utf8'));
  issue(theirs, 300, files[0]);
  const before = read();
  makeSecrets(theirs('.'));
  expect(read().map((text, index) => text === before[index])).toEqual([false, true, true, true]);
});
