import { execFileSync } from 'node:child_process';
import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { scratchFolder } from '../deployment.js';
import { startGitHost } from '../git-host.js';
import type { Reply } from '../scripted-service.js';
import { cloneInto, GIT_ENV } from '../skills.js';
import { azure } from './azure.js';
import { github } from './github.js';
import { gitlab } from './gitlab.js';

export interface Item {
  kind: 'issue' | 'pull';
  number: number;
  title: string;
  body: string;
  state: 'open' | 'done' | 'dropped';
  branch?: string;
  base?: string;
  /** The numbers of pull requests that a person has tied to it. */
  tied?: number[];
  comments: { id: number; body: string }[];
  created: number;
  updated: number;
}

export interface Asked {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body;
}

const PAGE_SIZE = 3;
const DIALECTS = { github, gitlab, azure };
export type FakeHost = keyof typeof DIALECTS;
export type Hub = ReturnType<typeof hubOf>;

/** What every host keeps, whatever it calls it. `shared` numbers issues and pull requests in one sequence. */
function hubOf(token: string, shared: boolean, git: (...args: string[]) => string) {
  const items: Item[] = [];
  let lastComment = 900;
  const all = (kind?: Item['kind']) => items.filter((item) => !kind || item.kind === kind).reverse();
  function add(kind: Item['kind'], fields: Partial<Item> = {}) {
    const [number, now] = [all(shared ? undefined : kind).length + 1, Date.now()];
    const item: Item = {
      kind,
      number,
      title: 'Other work',
      body: '',
      state: 'open',
      comments: [],
      created: now,
      updated: now,
      ...fields,
    };
    items.push(item);
    return item;
  }
  const branches = () => git('for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n');
  return {
    ...{ token, all, add, branches },
    one: (kind: Item['kind'] | undefined, number: string) => all(kind).find((item) => item.number === Number(number)),
    edit: (item: Item, fields: Partial<Item>) => Object.assign(item, fields, { updated: Date.now() }),
    comment: (item: Item, body: string) => item.comments[item.comments.push({ id: ++lastComment, body }) - 1],
    hasOpenPull: (branch: string) => all('pull').some((pull) => pull.branch === branch && pull.state === 'open'),
    /** Small pages, so that a client which reads only the first fails. */
    page(url: URL, rows: unknown[]): Reply {
      const page = Number(url.searchParams.get('page') ?? 1);
      const next = new URL(url);
      next.searchParams.set('page', `${page + 1}`);
      const size = url.searchParams.has('order_by') ? 100 : PAGE_SIZE;
      const headers = rows.length > page * size ? { link: `<${next}>; rel="next"` } : {};
      return { headers, body: rows.slice((page - 1) * size, page * size) };
    },
  };
}

/** GitHub Enterprise, GitLab or Azure DevOps on loopback: a real Git repository, and the API beside it. */
export async function startForge(host: FakeHost, files: Record<string, string>) {
  const { username, at, shared, answer, proof } = DIALECTS[host];
  let hook = (_asked: Asked, act: () => Reply): Reply | 'cut' => act();
  const server = await startGitHost(username, undefined, {
    at,
    async api(request, response) {
      const sent = await text(request);
      const url = new URL(request.url, server.url);
      const asked = {
        method: request.method,
        url,
        headers: request.headers,
        body: sent ? JSON.parse(sent) : undefined,
      };
      const reply = hook(asked, () => answer(hub, asked) ?? { status: 404, body: { message: 'Not Found' } });
      if (reply === 'cut') return response.destroy();
      const { status = 200, headers, body } = reply;
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(typeof body === 'string' ? body : JSON.stringify(body));
    },
  });
  const git = (...args: string[]) =>
    `${execFileSync('git', ['--git-dir', server.path, ...args], { env: GIT_ENV })}`.trimEnd();
  const hub = hubOf(server.token, shared, git);
  const clone = await cloneInto(scratchFolder(), server.path);
  await clone.push(files);

  return {
    ...{ ...server, ...hub, host, git, clone },
    /** Sees each call of the API first. It may let it act and then lose the reply. */
    intercept(next: typeof hook = (_asked, act) => act()) {
      hook = next;
    },
    /** Sends a webhook about an issue, proved as this host proves one. */
    notify(url: string, secret: string, body = '{"action":"closed"}') {
      const signature = createHmac('sha256', secret).update(body).digest('hex');
      return fetch(url, {
        method: 'POST',
        body,
        headers: { 'content-type': 'application/json', ...proof(secret, signature) },
      });
    },
  };
}
