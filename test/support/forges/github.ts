import type { Reply } from '../scripted-service.js';
import type { Asked, Hub, Item } from './forge.js';

const failure = (status: number, message: string): Reply => ({ status, body: { message } });
const stateOf = ({ state }: Item) => (state === 'open' ? 'open' : 'closed');

const issueOf = (item: Item) => ({
  ...{ id: item.number + 7000, number: item.number, title: item.title, body: item.body || null, state: stateOf(item) },
  state_reason: { done: 'completed', dropped: 'not_planned' }[item.state] ?? null,
  ...(item.kind === 'pull' && { pull_request: { url: 'pulls' } }),
});

const pullOf = (item: Item) => ({
  ...{ id: item.number + 8000, number: item.number, title: item.title, body: item.body || null, state: stateOf(item) },
  merged_at: item.state === 'done' ? new Date(item.updated).toISOString() : null,
  head: { ref: `${item.branch}`, label: `acme:${item.branch}`, repo: { id: 1 } },
  base: { ref: item.base, repo: { id: 1 } },
});

function answer(hub: Hub, { method, url, headers, body }: Asked): Reply | undefined {
  if (!headers['user-agent']) return failure(403, 'Please make sure your request has a User-Agent header');
  if (headers.authorization !== `Bearer ${hub.token}`) return failure(401, 'Bad credentials');
  const { state = 'open', since = '1970-01-01', head } = Object.fromEntries(url.searchParams);
  const listed = (items: Item[]) => items.filter((item) => state === 'all' || stateOf(item) === state);
  const [, path] = /^\/api\/v3\/repos\/acme\/shop(\/.*)/.exec(url.pathname) ?? [];
  const route = `${method} ${path}`;

  // Pull requests are issues too.
  if (route === 'GET /issues')
    return hub.page(
      url,
      listed(hub.all())
        .filter(({ updated }) => updated >= Date.parse(since))
        .map(issueOf),
    );
  if (route === 'POST /issues')
    return { status: 201, body: issueOf(hub.add('issue', { title: body.title, body: body.body })) };
  // A head without its owner filters nothing.
  if (route === 'GET /pulls')
    return hub.page(
      url,
      listed(hub.all('pull'))
        .filter(({ branch }) => !head?.includes(':') || head === `acme:${branch}`)
        .map(pullOf),
    );
  if (route === 'POST /pulls') {
    const isSound =
      [body.head, body.base].every((name) => hub.branches().includes(name)) && !hub.hasOpenPull(body.head);
    if (!isSound) return failure(422, 'Validation Failed');
    return {
      status: 201,
      body: pullOf(hub.add('pull', { title: body.title, body: body.body, branch: body.head, base: body.base })),
    };
  }
  const item = hub.one(undefined, /^\/issues\/(\d+)\/comments$/.exec(path)?.[1]);
  return (
    item && (method === 'GET' ? hub.page(url, item.comments) : { status: 201, body: hub.comment(item, body.body) })
  );
}

export const github = {
  ...{ username: 'x-access-token', at: 'acme/shop.git', shared: true, answer },
  proof: (_secret: string, signature: string) => ({
    'x-github-event': 'issues',
    'x-hub-signature-256': `sha256=${signature}`,
  }),
};
