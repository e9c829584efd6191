import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DefaultLogger, makeTelemetryFilterString, Runtime, Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { packageRoot } from '../../settings.js';
import { workflowBundlePath } from '../../temporal.config.js';
import * as workflows from '../../workflows/index.js';

const folder = join(packageRoot, 'test/fixtures/histories');
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
const histories = files.map((name) => ({
  workflowId: name,
  history: JSON.parse(readFileSync(join(folder, name), 'utf8')),
}));
const bundle = readFileSync(workflowBundlePath, 'utf8');

const logging = { filter: makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }) };
Runtime.install({ logger: new DefaultLogger('ERROR'), telemetryOptions: { logging } });

/** The name of each history's error, or null. */
async function replay(code: string, chosen = histories) {
  const errors = {};
  for await (const { workflowId, error } of Worker.runReplayHistories({ workflowBundle: { code } }, chosen))
    errors[workflowId] = error ? `${error.name}: ${error.message}` : null;
  return errors;
}

test('every committed history replays against the built bundle, and every workflow has one', async () => {
  expect(await replay(bundle)).toEqual(Object.fromEntries(files.map((name) => [name, null])));
  const types = histories.map(
    ({ history }) => history.events[0].workflowExecutionStartedEventAttributes.workflowType.name,
  );
  expect(new Set(types)).toEqual(new Set(Object.keys(workflows)));
});

test('replay fails once a hold no longer waits on a timer', async () => {
  const changed = bundle.replace('woken, hold.waitMs, TIMER)', 'woken)');
  expect(changed).not.toBe(bundle);
  const waiting = histories.filter(({ workflowId }) => workflowId.endsWith('hold-waiting.json')).slice(0, 1);
  expect(Object.values(await replay(changed, waiting))).toEqual([expect.stringMatching(/^DeterminismViolationError/)]);
});

test('replay fails once a run goes on after it has proposed a call', async () => {
  const changed = bundle.replace(/(?<=turn, index\)+ === )false/, '0');
  expect(changed).not.toBe(bundle);
  const proposed = histories.filter(({ workflowId }) => workflowId.endsWith('tool-proposed.json')).slice(0, 1);
  expect(Object.values(await replay(changed, proposed))).toEqual([expect.stringMatching(/^DeterminismViolationError/)]);
});

test('no committed history names a machine or a path', () => {
  const decoded = JSON.stringify(histories, (key, value) =>
    key === 'data' && typeof value === 'string' ? `${Buffer.from(value, 'base64')}` : value,
  );
  expect(decoded.match(/\d+@[a-z\d][\w-]*|node_modules|\/(home|Users|tmp)\/|\.[jt]s:\d/g)).toBeNull();
});
