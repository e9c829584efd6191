import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Fault } from '../../domain/errors.js';
import type { Settings, TlsFiles } from '../../settings.js';
import { readCertificates } from './certificates.js';
import { closeOnSignal, drainMsOf } from './shutdown.js';

const PREFERRED_PORT = 7420;

type App = { fetch: Parameters<typeof getRequestListener>[0] };

function serverFor(listener: RequestListener, tls: TlsFiles | undefined): Server {
  if (!tls) return createServer(listener);
  const pems = readCertificates(tls, { cert: 'CADRE_TLS_CERT', key: 'CADRE_TLS_KEY', ca: 'CADRE_TLS_CLIENT_CA' });
  return createTlsServer({ ...pems, requestCert: Boolean(pems.ca) }, listener);
}

/** Serves `app` until `close`, `closeAll` or a signal. Without PORT it takes the preferred port, or else a free one. */
export async function listen(app: App, settings: Settings): Promise<{ url: string; close(): Promise<void> }> {
  const { host, port, tls } = settings;
  const server = serverFor(getRequestListener(app.fetch), tls);
  try {
    await once(server.listen(port ?? PREFERRED_PORT, host), 'listening').catch((error: NodeJS.ErrnoException) => {
      if (port !== undefined || error.code !== 'EADDRINUSE') throw error;
      return once(server.listen(0, host), 'listening');
    });
  } catch (cause) {
    throw new Fault('unavailable', explain(cause as NodeJS.ErrnoException, host, port), { cause });
  }

  const drainMs = drainMsOf(settings);
  const close = closeOnSignal(async () => {
    const cutOff = setTimeout(() => server.closeAllConnections(), drainMs);
    // A proxy keeps its connections, and Node closes only those that are idle at this moment.
    const reaping = setInterval(() => server.closeIdleConnections(), 20);
    await once(server.close(), 'close');
    clearTimeout(cutOff);
    clearInterval(reaping);
  }, drainMs);
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  const name = isIPv6(reachable) ? `[${reachable}]` : reachable;
  return { url: `${tls ? 'https' : 'http'}://${name}:${(server.address() as AddressInfo).port}`, close };
}

function explain({ code }: NodeJS.ErrnoException, host: string, port: number | undefined): string {
  if (code === 'EADDRINUSE') {
    return `Port ${port} is already in use. Stop the program that has it, set PORT to another, or unset PORT to get a free one.`;
  }
  if (code === 'EACCES') return `This user may not listen on port ${port}. Set PORT to 1024 or above.`;
  return `Cannot listen on ${host} (${code}). Set HOST to an address of this machine, such as 127.0.0.1.`;
}
