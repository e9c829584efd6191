import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../settings.js';
import { instructions, isInContext, last } from './support/dockerfile.js';
import { stageFolder } from './support/machine.js';
import { readProject } from './support/project.js';

const { services, networks } = readProject();
const names = (wanted: (service) => unknown, among = services) =>
  Object.keys(among).filter((name) => wanted(among[name]));
const mounting = (volume: string) => names(({ volumes }) => volumes.some(({ source }) => source === volume));

test('only the proxy publishes a port, and the databases have no way out', () => {
  expect(names(({ ports }) => ports)).toEqual(['proxy']);
  expect(services.proxy.ports).toMatchObject([{ published: '443', target: 8443 }]);
  const outward = names((service) => Object.keys(service.networks ?? {}).some((name) => !networks[name].internal));
  expect(outward).toEqual(['api', 'cadre', 'migrate', 'proxy', 'worker']);
});

test('nothing runs as root or writes to its image, and whatever keeps running has a health check', () => {
  expect(last('USER')).toBe('999:999');
  for (const service of Object.values(services))
    expect(service).toMatchObject({ user: '999:999', read_only: true, cap_drop: ['ALL'] });
  expect(names(({ healthcheck }) => healthcheck)).toEqual(names(({ restart }) => restart === 'unless-stopped'));
});

test('each volume that Cadre writes is mounted on a folder that the image gives to its user', () => {
  const prepared = instructions.find(({ rest }) => rest.startsWith('install -d -o 999'))?.rest.split(/\s+/);
  const written = names(({ image }) => image.startsWith('cadre:'))
    .flatMap((name) => services[name].volumes)
    .filter(({ read_only }) => !read_only);
  expect(prepared).toEqual(expect.arrayContaining(written.map(({ target }) => target)));
});

test('what an operator keeps in the clone stays out of the build', () => {
  const own = ['keys', 'backups/a/manifest.json', 'exports/people.csv', '.env', 'worker.env', 'certificates/a.key'];
  expect([...own, 'store/generated/client.ts', 'store/migrate.ts'].filter(isInContext)).toEqual(['store/migrate.ts']);
});

test("the image's user can read all of it, whatever the clone's modes, and it has no tool of the build", () => {
  const app = join(stageFolder(), 'app');
  expect(execFileSync('find', [app, '!', '-perm', '-o=r'], { encoding: 'utf8' })).toBe('');
  expect(['prisma', 'typescript', 'vitest'].filter((name) => existsSync(join(app, 'node_modules', name)))).toEqual([]);
  expect(readdirSync(join(app, 'node_modules/@temporalio/core-bridge/releases'))).toHaveLength(1);
});

test('the API shares no volume with a worker, and is given no key that is meant for them', () => {
  expect(mounting('keys')).toEqual(['cadre', 'migrate', 'worker']);
  expect(mounting('authority')).toEqual(['secrets']);
  for (const { source } of services.api.volumes) expect(mounting(source)).not.toContain('worker');

  const { api, worker } = readProject({
    '.env': 'CADRE_MODEL_URL=https://model.example/v1\nCADRE_MODEL_KEY=hunter2\nCADRE_KEYS=1:hunter3\n',
    'worker.env': 'SMTP_URL=smtp://cadre:hunter4@mail.example\n',
  }).services;
  expect(worker.environment).toMatchObject({
    CADRE_MODEL_KEY: 'hunter2',
    SMTP_URL: expect.stringContaining('hunter4'),
  });
  expect(api.environment.CADRE_MODEL_URL).toBe('https://model.example/v1');
  expect(JSON.stringify(api)).not.toContain('hunter');
});

test('.env sets the address and the number of workers', () => {
  const { api, worker } = readProject({ '.env': 'CADRE_DOMAIN=cadre.example.com\nCADRE_WORKERS=5\n' }).services;
  expect([api.environment.CADRE_URL, worker.deploy.replicas]).toEqual(['https://cadre.example.com', 5]);
});

test("the manual's override mounts a folder of exports wherever it is read, beside the other volumes", () => {
  const [, override] = /```yaml\n([^`]+)```/.exec(readFileSync(join(packageRoot, 'docs/deployment.md'), 'utf8'));
  const merged = readProject({ 'docker-compose.override.yml': override }).services;
  const targets = ({ volumes }) => volumes.map(({ target }) => target);
  for (const name of ['api', 'worker', 'cadre'])
    expect(targets(merged[name])).toEqual([...targets(services[name]), '/exports']);
});

test("with Temporal Cloud's file, no Temporal runs here and its certificates are not used", () => {
  const choice = 'COMPOSE_FILE=docker-compose.yml:deploy/temporal-cloud.yml\n';
  expect(() => readProject({ '.env': choice })).toThrow(/TEMPORAL_(ADDRESS|NAMESPACE).*Set it in \.env/);
  const cloud = { TEMPORAL_ADDRESS: 'cloud.example:7233', TEMPORAL_NAMESPACE: 'cadre.a1b2c', TEMPORAL_API_KEY: 'key' };
  const lines = Object.entries(cloud).map((pair) => pair.join('='));
  const outside = readProject({ '.env': choice + lines.join('\n') }).services;
  expect(Object.keys(outside)).toEqual(['api', 'cadre', 'migrate', 'postgres', 'proxy', 'secrets', 'worker']);
  for (const name of ['api', 'worker', 'cadre'])
    expect(outside[name].environment).toMatchObject({ ...cloud, TEMPORAL_TLS_CERT: '', TEMPORAL_TLS_CA: '' });
});
