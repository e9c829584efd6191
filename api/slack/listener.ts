import { setTimeout as sleep } from 'node:timers/promises';
import { listSlackApps } from '../../store/channels.js';
import { claimDueEvents } from '../../store/slack/events.js';
import type { Services } from '../services.js';
import { dispatchEvent } from './dispatch.js';

const TICK_MS = 1000;

/**
 * What each API process does for Slack between requests. It holds a socket for each app that has an app-level token, as
 * PostgreSQL has them now, and takes up the events that were acknowledged by a process that then died, could not
 * reach Temporal, or was in a burst. Returns a function that stops it.
 */
export function listenToSlack(services: Services): () => Promise<void> {
  const stopping = new AbortController();
  const sockets = new Map<string, { hangUp: AbortController; closed: Promise<void> }>();

  async function closeSockets(kept: string[]): Promise<void> {
    for (const [key, { hangUp, closed }] of sockets) {
      if (kept.includes(key)) continue;
      sockets.delete(key);
      hangUp.abort();
      await Promise.race([closed, sleep(TICK_MS, undefined, { ref: false })]);
    }
  }

  async function tick(): Promise<void> {
    const apps = await listSlackApps(services, services.settings);
    // Bolt is slow to load: not at all without Slack, and otherwise before the first event has to wait for it.
    if (apps.some(({ setup }) => setup.signingSecret)) await import('./over-http.js');
    const wanted = apps.filter(
      ({ setup: { appToken } }, index) =>
        appToken && apps.findIndex((app) => app.setup.appToken === appToken) === index,
    );
    await closeSockets(wanted.map((app) => JSON.stringify(app)));
    for (const app of wanted.filter((each) => !sockets.has(JSON.stringify(each)))) {
      const { stayConnected } = await import('./over-socket.js');
      const hangUp = new AbortController();
      sockets.set(JSON.stringify(app), { hangUp, closed: stayConnected(services, app, hangUp.signal) });
    }
    const due = await claimDueEvents(services.db, services.slackPace?.inBurst() ? 1 : undefined);
    await Promise.all(due.map((event) => dispatchEvent(services, event)));
  }

  async function run(): Promise<void> {
    let failing = false;
    while (!stopping.signal.aborted) {
      try {
        await tick();
        failing = false;
      } catch (err) {
        if (!failing) services.log.warn({ err }, "Slack's events could not be looked for. Cadre will keep trying.");
        failing = true;
      }
      await sleep(TICK_MS, undefined, { signal: stopping.signal }).catch(() => {});
    }
    await closeSockets([]);
  }

  const stopped = run();
  return () => {
    stopping.abort();
    return stopped;
  };
}
