import { execFileSync, spawn } from 'node:child_process';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { scratchFolder } from './deployment.js';
import { GIT_ENV } from './skills.js';

interface Hosting {
  /** The repository's path in its address. */
  at?: string;
  /** Answers what is not Git's own. */
  api?(request: IncomingMessage, response: ServerResponse): unknown;
}

/** A real repository behind Git's own HTTP server, on loopback. It takes one login. */
export async function startGitHost(
  username: string,
  token = 'tok-4Jq8Zr2LmX9pV7tK',
  { at = 'skills.git', api }: Hosting = {},
) {
  const root = scratchFolder('git-host-');
  const path = join(root, at);
  execFileSync('git', ['init', '--quiet', '--bare', '--initial-branch=main', path], { env: GIT_ENV });
  const asked: { url: string; authorization?: string }[] = [];

  const server = createServer(async (request, response) => {
    const { url = '', method, headers } = request;
    asked.push({ url, authorization: headers.authorization });
    if (api && !url.startsWith(`/${at}/`)) return api(request, response);
    if (url.startsWith('/moved')) return response.writeHead(302, { location: url.replace('moved', 'skills') }).end();
    if (url.startsWith('/page'))
      return response.writeHead(203, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>\n');
    if (headers.authorization !== `Basic ${btoa(`${username}:${token}`)}`)
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    const [PATH_INFO, QUERY_STRING] = url.split('?');
    const backend = spawn('git', ['http-backend'], {
      env: {
        ...{ ...GIT_ENV, PATH_INFO, QUERY_STRING, GIT_PROJECT_ROOT: root, GIT_HTTP_EXPORT_ALL: '1' },
        ...{ REQUEST_METHOD: method, REMOTE_USER: username, CONTENT_TYPE: headers['content-type'] },
        HTTP_CONTENT_ENCODING: headers['content-encoding'],
        GIT_PROTOCOL: headers['git-protocol'] as string,
      },
    });
    request.pipe(backend.stdin).on('error', () => {});
    const reply = await buffer(backend.stdout);
    const end = reply.indexOf('\r\n\r\n');
    const { Status = '200', ...rest } = Object.fromEntries(
      `${reply.subarray(0, end)}`.split('\r\n').map((line) => line.split(': ')),
    );
    response.writeHead(Number.parseInt(Status, 10), rest).end(reply.subarray(end + 4));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${at}`;

  return {
    ...{ url, path, token, asked },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
