import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { memoryLink } from '../../integrations/sources/live/memory-link.js';
import { AGENCY_DATE } from './agency.js';

/** What `readSource` needs, without a database. `link.secret`, `link.state` and `link.outcome` show what it kept. */
export function liveContextOf(
  secret,
  { settings = {}, date = AGENCY_DATE, signal = new AbortController().signal } = {},
) {
  return {
    settings: organizationSettingsSchema.parse(settings),
    date,
    signal,
    heartbeat() {},
    link: memoryLink(secret),
  };
}

/** A server on loopback, until the test ends. Gives its address. */
export async function serveForTest(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
