import { randomInt } from 'node:crypto';
import getPort from 'get-port';

export const HOST = '127.0.0.1';

/** From below the range that the system hands out, where another socket could take it before the server has booted. */
export function freePort(preferred?: number): Promise<number> {
  const candidates = Array.from({ length: 20 }, () => randomInt(10_000, 32_000));
  return getPort({ host: HOST, port: preferred ? [preferred, ...candidates] : candidates });
}
