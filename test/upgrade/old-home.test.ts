import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { scheduleIdOf, sweepScheduleId } from '../../api/orchestration/schedules.js';
import { addDays } from '../../domain/calendar.js';
import { deliveryWorkflowId, holdWorkflowId } from '../../domain/work.js';
import { caller, PASSWORD } from '../support/api.js';
import { spawnProgram } from '../support/command.js';
import { deploymentWith } from '../support/deployment.js';
import { startMailbox } from '../support/mailbox.js';
import { secretOf } from '../support/served.js';
import { until } from '../support/until.js';
import { buildOldest, hasOldest, OLDEST } from './old-release.js';

const OWNER = { email: 'grace@example.com', password: PASSWORD };
const PORTAL = /Portal +(http\S+)\n/;

/** Calls routes under /api/v1, and fails on a refusal. */
function asking(call) {
  return async (endpoint: string, body?: unknown) => {
    const reply = await call(endpoint.replace(' ', ' /api/v1'), { body });
    expect(reply.status, `${endpoint}: ${reply.text}`).toBeLessThan(300);
    return reply.body?.items ?? reply.body;
  };
}

/** Uses the old release as an owner would, and stops it with a draft held, a send between attempts and a run under way. */
async function useOldRelease(env: Record<string, string>, mailbox) {
  const command = await buildOldest();
  const old = spawnProgram(process.execPath, [command, 'start'], { env });
  try {
    const [link] = await old.waitFor(/http\S+#\S+/);
    const session = caller((await old.waitFor(PORTAL))[1] as string);
    const ask = asking(session);
    await ask('POST /auth/setup', { token: secretOf(link), name: 'Grace', ...OWNER });
    const { secret: token } = await ask('POST /tokens', { name: 'Script' });
    await ask('PUT /channels/email', { url: mailbox.env.SMTP_URL });
    const [employee] = await ask('GET /employees');
    const [held, retried] = await ask('GET /approvals?status=pending');

    mailbox.always({ code: 451 });
    await ask(`POST /approvals/${retried.id}/decision`, { decision: 'approve', version: retried.version });
    const isBetweenAttempts = ({ channel, status, attempts }) =>
      channel === 'email' && status === 'pending' && attempts;
    const delivery = await until(async () =>
      (await ask(`GET /deliveries?actionId=${retried.id}`)).find(isBetweenAttempts),
    );

    const [{ date }] = await ask('GET /runs');
    const { id: runId } = await ask(`POST /employees/${employee.id}/runs`, { date: addDays(date, -1) });
    await until(async () => (await ask(`GET /runs/${runId}`)).steps.length > 2);
    return {
      cookie: session.headers.Cookie,
      token,
      employee,
      held,
      retried,
      delivery,
      runId,
    };
  } finally {
    await old.stop();
  }
}

if (!hasOldest)
  console.warn(`Skipped: this clone lacks ${OLDEST}, from which the old release is built. Run git fetch --unshallow.`);

describe.skipIf(!hasOldest)('a home that the oldest release made', () => {
  let home, mailbox, before, url, ask, temporal, taskQueue, upgradedAt;
  const lettersOf = ({ draft }) => mailbox.messages.filter(({ text }) => text.trim() === draft.body.trim());

  beforeAll(async () => {
    home = deploymentWith({ CADRE_ORG: 'demo' });
    mailbox = await startMailbox({ user: 'cadre', pass: 'sealed by the old release' });
    before = await useOldRelease(home.env, mailbox);
    mailbox.always('ok');
    upgradedAt = new Date();
    [, url] = await home.spawn(['start']).waitFor(PORTAL);
    ask = asking(caller(url, { Cookie: before.cookie }));
    ({ temporal, taskQueue } = await home.open());
  });
  afterAll(async () => {
    await home?.close();
    await mailbox?.close();
  });

  /** The workflow that the old release began is the one that ends, so its history has replayed. */
  async function expectToGoOn(workflowId: string) {
    const handle = temporal.workflow.getHandle(workflowId);
    await handle.result();
    const { startTime, closeTime } = await handle.describe();
    expect([startTime < upgradedAt, closeTime > upgradedAt]).toEqual([true, true]);
  }

  test('its pending approval is approved, and is sent once with the stored password', async () => {
    const { id, version, draft, expiresAt } = before.held;
    expect(await ask('GET /approvals?status=pending')).toContainEqual(
      expect.objectContaining({ id, version, draft, expiresAt }),
    );
    expect(lettersOf(before.held)).toEqual([]);

    await ask(`POST /approvals/${id}/decision`, { decision: 'approve', version });
    await expectToGoOn(holdWorkflowId(id));
    const sent = await until(async () =>
      (await ask(`GET /deliveries?actionId=${id}`)).find(
        ({ channel, status }) => channel === 'email' && status === 'sent',
      ),
    );
    expect(lettersOf(before.held).map(({ recipients }) => recipients)).toEqual([[sent.recipient]]);
  });

  test('the send that waited to be tried again goes once, and the run that was under way ends', async () => {
    await expectToGoOn(deliveryWorkflowId(before.delivery.id));
    expect(lettersOf(before.retried)).toHaveLength(1);
    const isOpen = ({ status }) => ['queued', 'running'].includes(status);
    await until(async () => !(await ask('GET /runs')).some(isOpen));
    expect((await ask(`GET /runs/${before.runId}`)).run).toMatchObject({ status: 'completed', revision: 1 });
  });

  test('its Schedules still start the daily run and the sweep', async () => {
    for (const scheduleId of [scheduleIdOf(before.employee.id), sweepScheduleId(taskQueue)]) {
      const schedule = temporal.schedule.getHandle(scheduleId);
      await schedule.trigger('ALLOW_ALL');
      const { action } = await until(async () =>
        (await schedule.describe()).info.recentActions.findLast(({ takenAt }) => takenAt > upgradedAt),
      );
      await temporal.workflow.getHandle(action.workflow.workflowId).result();
      expect((await schedule.describe()).info.createdAt < upgradedAt).toBe(true);
    }
    expect(await ask('GET /runs')).toContainEqual(
      expect.objectContaining({ trigger: 'schedule', status: expect.stringMatching(/completed|unchanged/) }),
    );
  });

  test('its password and its token work, and each page of its data opens', async () => {
    const call = caller(url);
    await asking(call)('POST /auth/sign-in', OWNER);
    const [team] = await asking(caller(url, { Authorization: `Bearer ${before.token}` }))('GET /teams');
    const ids = {
      employees: before.employee.id,
      teams: team.id,
      runs: (await ask('GET /runs')).at(-1).id,
      actions: before.retried.id,
    };
    const paths = Object.entries((await ask('GET /openapi.json')).paths)
      .filter(([, methods]) => (methods as { get?: object }).get)
      .map(([path]) =>
        path
          .replace(/(\w+)\/{id}/, (whole, kind) => (ids[kind] ? `${kind}/${ids[kind]}` : whole))
          .replace('kpis/{key}', 'kpis/cash'),
      )
      .filter((path) => path.startsWith('/api/') && !path.includes('{'));
    const failed = [];
    for (const path of paths) {
      const { status } = await call(`GET ${path}`);
      // 400 is for a route that needs a query.
      if (![200, 400].includes(status)) failed.push(`${path}: ${status}`);
    }
    expect(paths.length).toBeGreaterThan(60);
    expect(failed).toEqual([]);
  });

  test('its analyst answers a question, and its audit log goes on intact', async () => {
    const answer = await home.cadre(['ask', 'What is our cash?', '--employee', 'ops-analyst']);
    expect(answer).toMatchObject({ code: 0, stdout: expect.stringMatching(/Cash is \$\d/) });
    expect(await home.cadre(['audit', 'verify'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('demo: intact'),
    });
    const decisions = await ask('GET /audit?action=action.approved');
    expect(decisions.map(({ target, actor }) => [target.id, actor.name])).toEqual([
      [before.held.id, 'Grace'],
      [before.retried.id, 'Grace'],
    ]);
    expect(mailbox.messages).toHaveLength(2);
  });
});
