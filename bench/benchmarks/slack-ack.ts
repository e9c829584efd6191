import { setTimeout as sleep } from 'node:timers/promises';
import { openServers, type Servers } from '../../cli/servers/open.js';
import { readSettings } from '../../settings.js';
import { serveApi } from '../../test/support/api.js';
import { openOffice } from '../../test/support/office.js';
import { CADRE } from '../../test/support/slack-events.js';
import { CLEARED, hearSlack } from '../../test/support/slack-office.js';
import { until } from '../../test/support/until.js';
import { type Benchmark, median, percentile, type Result, timed } from '../support/benchmark.js';
import { warmUp, withCadre, withScratchFolder } from '../support/running-cadre.js';

const LIMIT_MS = 100;
const A_SECOND = 50;
const DRAIN_MS = 30 * 60_000;

/** Of each 50 events, how many are new questions. Each of the others is a twin, a retry or talk in a thread. */
const MIXES = { 'A busy workspace': 2, 'Nothing but new questions': 50 };

type Office = Awaited<ReturnType<typeof hearSlack>>;

/** Sends on a fixed clock, whether or not earlier events have been acknowledged. Each time runs from when it was due. */
async function measure(office: Office, questionsASecond: number, seconds: number): Promise<number[]> {
  const { slack } = office;
  const asked: ReturnType<typeof slack.write>[] = [];
  function eventAt(index: number): object {
    const member = `U${questionsASecond}X${index}`;
    const isNew = index % (A_SECOND / questionsASecond) === 0;
    if (isNew) asked.push(slack.write(member, `${CADRE} what does Fernhill owe?`, { channel: CLEARED }));
    const { ts, mention, message } = asked.at(-1);
    if (isNew || index % 3 === 0) return mention;
    return index % 3 === 1
      ? message
      : slack.write(member, 'I will ring them.', { channel: CLEARED, thread_ts: ts }).message;
  }

  const start = performance.now();
  const times: Promise<number>[] = [];
  for (let index = 0; index < seconds * A_SECOND; index++) {
    const due = start + (index * 1000) / A_SECOND;
    await sleep(due - performance.now());
    const late = Math.max(0, performance.now() - due);
    times.push(timed(() => office.deliver(eventAt(index))).then(({ ms }) => late + ms));
  }
  const measured = await Promise.all(times);
  await until(() => asked.every(({ ts }) => office.thread(ts).length > 0), DRAIN_MS);
  await office.settled();
  if (asked.some(({ ts }) => office.thread(ts).length !== 1)) throw new Error('A question was answered twice.');
  return measured;
}

async function run(servers: Servers, url: string, seconds: number): Promise<Result> {
  const api = await serveApi(servers);
  const office = await hearSlack(await openOffice({ ...servers, api }, { url, contacts: [] }), url);
  const ms = (value: number): string => `${value.toFixed(0)} ms`;
  const result: Result = { figures: [['Mix', 'Events', 'Median', '99th percentile', 'Slowest']], targets: [] };
  try {
    await office.run();
    await office.hear('U0WARMUP1', `${CADRE} what does Fernhill owe?`, { channel: CLEARED });
    for (const [mix, questions] of Object.entries(MIXES)) {
      const times = await measure(office, questions, seconds);
      const p99 = percentile(times, 0.99);
      result.figures.push([mix, `${times.length}`, ms(median(times)), ms(p99), ms(Math.max(...times))]);
      result.targets.push({
        name: `${mix}: within ${ms(LIMIT_MS)} at the 99th percentile`,
        measured: ms(p99),
        met: p99 <= LIMIT_MS,
      });
    }
    return result;
  } finally {
    await Promise.all([api.close(), office.close()]);
  }
}

export const benchmark: Benchmark = {
  title: `Acknowledging Slack, at ${A_SECOND} events a second`,
  run: ({ long }) =>
    withScratchFolder(async (home) => {
      await warmUp(home);
      return withCadre(home, async ({ url }) => {
        const servers = await openServers(readSettings({ PATH: process.env.PATH, CADRE_HOME: home, PORT: '0' }));
        return run(servers, url, long ? 20 : 6).finally(servers.close);
      });
    }),
};
