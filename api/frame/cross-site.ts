import { Fault } from '../../domain/errors.js';
import type { Exchange } from './route.js';

/**
 * Refuses a write that a page of another origin had the browser send. SameSite is not enough: to a cookie, another
 * port or subdomain is the same site. A request with neither header is not from a browser.
 */
export function refuseCrossSite({ c, services }: Exchange, guestOrigin?: string): void {
  if (c.req.method === 'GET' || c.req.method === 'HEAD') return;
  const site = c.req.header('Sec-Fetch-Site');
  const origin = c.req.header('Origin');
  if (origin && origin === guestOrigin) return;
  if (site ? site === 'same-origin' || site === 'none' : !origin || isOwn(origin)) return;
  throw new Fault('forbidden', "This request came from another site's page, so it was refused.");

  function isOwn(candidate: string): boolean {
    return candidate === new URL(services.baseUrl()).origin || URL.parse(candidate)?.host === new URL(c.req.url).host;
  }
}
