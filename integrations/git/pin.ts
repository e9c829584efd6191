import { isIP } from 'node:net';
import { endpointOf } from '../../domain/private-hosts.js';
import type { Settings } from '../../settings.js';
import { isGuarded, PrivateAddress, resolveAllowed } from '../address-guard.js';
import { gitFailure } from './failures.js';

/** Checks a repository's address, and gives the setting that keeps Git from looking its name up a second time. */
export async function pinAddress(
  settings: Settings,
  url: string,
  allowPrivate: boolean,
): Promise<Record<string, string>> {
  if (!isGuarded(allowPrivate) || url.startsWith('file:')) return {};
  const { host, port } = endpointOf(url);
  try {
    const found = await resolveAllowed({ host, port }, allowPrivate);
    const addresses = found.map(({ address, family }) => (family === 6 ? `[${address}]` : address));
    return isIP(host) ? {} : { 'http.curloptResolve': `${host}:${port}:${addresses.join()}` };
  } catch (error) {
    if (error instanceof PrivateAddress) throw error;
    // Behind a proxy, public names may not resolve here at all.
    const proxied = Object.keys(settings.gitEnvironment).some((name) => /^https_proxy$/i.test(name));
    if (proxied && url.startsWith('https:')) return {};
    throw gitFailure('ls-remote', 'unable to access');
  }
}
