import { Agent, FormData, fetch } from 'undici';

/** A browser that trusts `ca` and keeps its cookie. It follows no redirect. */
export function visitor(url: string, connect: object, localAddress?: string) {
  const dispatcher = new Agent({ connect, localAddress, pipelining: 0 });
  let cookie = '';
  return async (endpoint: string, body?: object, headers = {}) => {
    const [method, path] = endpoint.split(' ');
    const isForm = body instanceof FormData;
    const response = await fetch(`${url}${path}`, {
      ...{ method, dispatcher, redirect: 'manual', body: isForm ? body : JSON.stringify(body) },
      headers: { Cookie: cookie, ...(body && !isForm && { 'Content-Type': 'application/json' }), ...headers },
    });
    cookie =
      response.headers
        .getSetCookie()
        .find((each) => each.includes('cadre-'))
        ?.split(';')[0] ?? cookie;
    const text = await response.text();
    const json = text && response.headers.get('Content-Type')?.includes('json') ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, body: json };
  };
}
