import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Fault } from '../../domain/errors.js';
import type { Settings } from '../../settings.js';
import { closeOnSignal } from './shutdown.js';

const PREFERRED_PORT = 7420;
const DRAIN_MS = 2000;

type App = { fetch: Parameters<typeof getRequestListener>[0] };

/** Serves `app` until `close`, `closeAll` or a signal. Without PORT it takes the preferred port, or else a free one. */
export async function listen(app: App, { host, port }: Settings): Promise<{ url: string; close(): Promise<void> }> {
  const server = createServer(getRequestListener(app.fetch));
  try {
    await once(server.listen(port ?? PREFERRED_PORT, host), 'listening').catch((error: NodeJS.ErrnoException) => {
      if (port !== undefined || error.code !== 'EADDRINUSE') throw error;
      return once(server.listen(0, host), 'listening');
    });
  } catch (cause) {
    throw new Fault('unavailable', explain(cause as NodeJS.ErrnoException, host, port), { cause });
  }

  const close = closeOnSignal(async () => {
    const cutOff = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
    await once(server.close(), 'close');
    clearTimeout(cutOff);
  });
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  const name = isIPv6(reachable) ? `[${reachable}]` : reachable;
  return { url: `http://${name}:${(server.address() as AddressInfo).port}`, close };
}

function explain({ code }: NodeJS.ErrnoException, host: string, port: number | undefined): string {
  if (code === 'EADDRINUSE') {
    return `Port ${port} is already in use. Stop the program that has it, set PORT to another, or unset PORT to get a free one.`;
  }
  if (code === 'EACCES') return `This user may not listen on port ${port}. Set PORT to 1024 or above.`;
  return `Cannot listen on ${host} (${code}). Set HOST to an address of this machine, such as 127.0.0.1.`;
}
