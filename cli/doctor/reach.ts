import { once } from 'node:events';
import { connect } from 'node:net';

const REACH_MS = 3000;
const USUAL_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'smtp:': 587, 'smtps:': 465, 'grpc:': 7233 };

/** Opens a connection and sends nothing. Gives why it could not, without the rest of the address, which may hold a password. */
export async function whyUnreachable(address: string): Promise<string | undefined> {
  const { hostname, protocol, port: given } = new URL(address);
  const port = Number(given || USUAL_PORTS[protocol]);
  const socket = connect(port, hostname.replace(/^\[|\]$/g, ''));
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(REACH_MS) });
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return `Nothing answers at ${hostname}:${port} (${code === 'ABORT_ERR' ? 'timed out' : code}).`;
  } finally {
    socket.destroy();
  }
}
