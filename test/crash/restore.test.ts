import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { scheduleIdOf } from '../../api/orchestration/schedules.js';
import { commitSkill } from '../../api/orchestration/skills.js';
import { holdWorkflowId } from '../../domain/work.js';
import { serveApi } from '../support/api.js';
import { blankMachine } from '../support/backups.js';
import { scratchFolder } from '../support/deployment.js';
import { embeddedHome } from '../support/embedded.js';
import { openOffice } from '../support/office.js';
import { skillFiles } from '../support/skills.js';
import { until } from '../support/until.js';

const MEANT_TO_DIFFER = /\/(audit|autonomy|kill-switch|inbox|deliveries|export|openapi)/;

test('a backup of a running home, a wipe and a restore on outside servers give the same portal, halted', async () => {
  const [vault, PORT] = [scratchFolder(), `${await getPort({ host: '127.0.0.1' })}`];
  const home = embeddedHome({ PORT });
  const { url } = await home.start();
  const servers = await home.open();
  const api = await serveApi({ ...servers, settings: { ...servers.settings, port: 0 } });
  const office = await openOffice({ ...servers, api }, { url, autonomy: { routes: { brief: ['ceo.email'] } } });
  onTestFinished(async () => void (await office.close()));
  const scope = { ...servers, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  await commitSkill(servers, scope, { id: 'write-spec', files: skillFiles('Be brief.'), message: 'Add a skill' });
  await until(() =>
    servers.db.skillVersion.count({ where: { organizationId: scope.organizationId, status: { not: 'testing' } } }),
  );
  office.mailbox.script('hold');
  const run = await office.run();
  await until(() => office.mailbox.holding());
  const [reminder] = await office.pending();

  // Every reply that a page can ask for with these ids, but for those that show the halt or the unfinished send.
  const ids = { employees: office.employeeId, runs: run.id, actions: reminder.id, teams: reminder.teamId };
  const pages = Object.entries((await office.ask('GET /openapi.json')).paths)
    .filter(([path, { get }]) => get && path.startsWith('/api/v1/') && !MEANT_TO_DIFFER.test(path))
    .map(([path]) => path.replace(/(\w+)\/{id}/, (whole, kind) => (ids[kind] ? `${kind}/${ids[kind]}` : whole)))
    .filter((path) => !path.includes('{'))
    .concat(`/api/v1/runs/${run.id}/measures/open_balances/rows`, `/api/v1/runs/${run.id}/kpis/ar_total`);
  async function portal() {
    const replies = {};
    for (const path of pages)
      replies[path] = await office.call(`GET ${path}`).then(({ status, body }) => ({ status, body }));
    return replies;
  }
  const before = await portal();
  expect(Object.values(before).filter(({ status }) => status === 200).length).toBeGreaterThan(60);
  const log = await office.list('/audit');
  const taken = await home.cadre(['backup', vault]);
  expect(taken).toMatchObject({ code: 0, stderr: expect.stringContaining(`Keep a copy of ${home.home}/keys`) });
  copyFileSync(join(home.home, 'keys'), join(vault, 'keys'));
  await api.close();
  await home.close();
  rmSync(home.home, { recursive: true });

  const blank = await blankMachine({ home: vault }, { PORT });
  onTestFinished(blank.close);
  const restored = await blank.cadre(['restore', vault]);
  expect(restored).toMatchObject({ code: 0, stderr: '' });
  expect(restored.stdout).toContain('is halted, with 1 pending approval and 1 unknown send.');
  await blank.spawn(['start']).waitFor(/Cadre is running/);

  // The unfinished send, the Temporal server, the home and the last look at the repository are meant to differ.
  const comparable = (value) =>
    JSON.parse(
      JSON.stringify(value, (key, each) =>
        ['deliveries', 'temporalUrl', 'checkedAt'].includes(key) ? undefined : each,
      ).replaceAll(blank.home, home.home),
    );
  expect(comparable(await portal())).toEqual(comparable(before));
  expect((await office.list('/audit')).slice(-log.length)).toEqual(log);
  const now = await blank.open();
  await until(() =>
    now.temporal.schedule
      .getHandle(scheduleIdOf(office.employeeId))
      .describe()
      .catch(() => null),
  );
  await until(() =>
    now.temporal.workflow
      .getHandle(holdWorkflowId(reminder.id))
      .describe()
      .catch(() => null),
  );
  const skill = { id: 'write-spec', files: skillFiles('Be briefer.'), message: 'Shorten it' };
  await commitSkill(now, { ...scope, ...now }, skill);

  await office.decide(reminder);
  const unknown = (await office.list('/inbox')).filter(({ kind }) => kind === 'unknown_send');
  expect(unknown).toMatchObject([{ delivery: { channel: 'email', recipient: 'ceo@example.com' } }]);
  expect(office.mailbox.attempts()).toBe(1);
  expect(await blank.cadre(['resume'])).toMatchObject({ code: 0 });
  await office.delivered(reminder);
  expect(office.mailbox.attempts()).toBe(2);
  expect(await office.list('/audit', { action: 'organization.restored' })).toHaveLength(1);
  expect(await blank.cadre(['audit', 'verify'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`${office.organization.slug}: intact`),
  });
});
