import { expect, onTestFinished, test } from 'vitest';
import { modelOptionsSchema } from '../../domain/models/connection.js';
import { addConnection } from '../../store/models/connections.js';
import { DEMO_SLUG } from '../../store/organizations.js';
import { startFakeModel } from '../support/fake-model.js';
import { writer } from '../support/fake-writer.js';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('a threshold is changed, its replay is read, and only then is it saved', async () => {
  const { page } = portal;
  const server = await portal.serve('start');
  const [link] = await server.waitFor(/http\S+\/setup#\S+/);
  await createFirstAccount(page, link);
  await see(page, 'Do we have enough cash?');
  const { db } = await portal.deployment.open();
  const versions = await db.employeeVersion.count();

  await portal.open('/employees/ops-analyst/scorecard');
  await press(page, 'Edit thresholds of Cash cover');
  await page.getByLabel('Green lower limit').fill('60');
  await page.getByLabel('Amber lower limit').fill('50');
  await press(page, 'Review the change');
  await inspect(page, 'replay-offer');
  await press(page, 'See what would change');

  const replay = page.getByRole('region', { name: 'Replay' });
  await replay
    .getByRole('heading', { name: /^\d+ ratings?.* would have differed, over \d+ day/ })
    .waitFor({ timeout: 60_000 });
  const ratings = replay.getByRole('table', { name: 'Ratings that would differ' });
  expect(
    await ratings
      .getByRole('row', { name: /^Cash cover/ })
      .first()
      .innerText(),
  ).toMatch(/(Green|Amber)\s+Red/);
  expect((await replay.getByRole('insertion').allInnerTexts()).join()).toMatch(/Cash cover.*red/i);
  expect(await replay.innerText()).toMatch(/This replay spent\s+No model calls/);
  await inspect(page, 'replay');
  expect(await db.employeeVersion.count()).toBe(versions);

  await press(page, 'Keep editing');
  await page.getByLabel('Green lower limit').fill('61');
  await press(page, 'Review the change');
  await see(page, 'See what would change');
  await press(page, 'Save as version 2');
  await see(page, 'at least 61 months');
  expect(await db.employeeVersion.count()).toBe(versions + 1);
});

test("a seat's next model writes the latest briefs only when that is asked for, and its cost is shown", async () => {
  const { page } = portal;
  const { db, keyring } = await portal.deployment.open();
  const { id: organizationId } = await db.organization.findUniqueOrThrow({ where: { slug: DEMO_SLUG } });
  const scope = { db, keyring, organizationId, actor: { type: 'command' } } as const;
  const [usual, next] = await Promise.all(
    [{}, { summary: 'Cash is {cash}.' }].map((instead) => startFakeModel({ reply: writer(instead) })),
  );
  onTestFinished(() => Promise.all([usual.close(), next.close()]));
  const options = modelOptionsSchema.parse({ inputPrice: 2, outputPrice: 10 });
  for (const [name, { setup }] of Object.entries({ Usual: usual, Next: next }))
    await addConnection(scope, { ...setup, name, options }, { retention: 'self_hosted' });

  await portal.open('/models');
  await follow(page, 'Seats');
  await press(page, /^Change\s+Ops Analyst/);
  await page.getByLabel('Reasoning').selectOption('Next');
  await press(page, 'See what would change');
  const replay = page.getByRole('region', { name: 'Replay' });
  await replay.getByText('It would be written by Next instead of Usual.').first().waitFor({ timeout: 60_000 });
  await inspect(page, 'replay-model-offer');
  expect(next.requests).toEqual([]);

  await press(page, 'Replay with the model');
  await replay.getByText("The model's prose (changed)").first().waitFor({ timeout: 90_000 });
  expect(await replay.innerText()).toMatch(/This replay spent\s+\d+ model calls, [\d,]+ tokens, \$0\.\d+/);
  await inspect(page, 'replay-model');
  expect(await db.modelAssignment.count()).toBe(0);
}, 240_000);
