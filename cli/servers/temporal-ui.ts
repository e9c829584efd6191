import { Hono } from 'hono';
import { proxy } from 'hono/proxy';
import { listen } from './listen.js';
import type { Servers } from './open.js';

/**
 * The address of a Temporal UI that shows payloads to a signed-in platform admin. The embedded one starts before the
 * API's port is known, and has no option to send cookies to a codec. So it is passed through, with those two settings added.
 */
export async function serveTemporalUi(
  { settings, temporalUiUrl }: Servers,
  baseUrl: () => string,
): Promise<string | undefined> {
  if (settings.temporalUiUrl || !temporalUiUrl) return temporalUiUrl;

  const app = new Hono()
    .get('/api/v1/settings', async (c) => {
      const original = await fetch(`${temporalUiUrl}${c.req.path}`);
      // Its own cookie guards the UI's writes.
      for (const cookie of original.headers.getSetCookie()) c.header('Set-Cookie', cookie, { append: true });
      const Codec = { Endpoint: `${baseUrl()}/codec`, IncludeCredentials: true };
      return c.json({ ...((await original.json()) as object), Codec });
    })
    .all('*', (c) => {
      const { pathname, search } = new URL(c.req.url);
      return proxy(`${temporalUiUrl}${pathname}${search}`, { raw: c.req.raw, redirect: 'manual' });
    })
    .onError((_, c) => c.text('The Temporal UI does not answer. Try again in a moment.', 502));

  // Like the UI itself, it asks nobody to sign in, so it stays on loopback whatever HOST says.
  return (await listen(app, { ...settings, host: '127.0.0.1', port: 0, tls: undefined })).url;
}
