import type { Reply } from '../scripted-service.js';
import type { Asked, Hub, Item } from './forge.js';

const failure = (status: number, message: string): Reply => ({ status, body: { message } });

function stateOf({ kind, state }: Item) {
  if (state === 'open') return 'opened';
  return kind === 'pull' && state === 'done' ? 'merged' : 'closed';
}

const viewOf = (item: Item) => ({
  ...{
    id: item.number + 7000,
    iid: item.number,
    title: item.title,
    description: item.body || null,
    state: stateOf(item),
  },
  ...(item.kind === 'issue'
    ? { moved_to_id: null, _links: { closed_as_duplicate_of: item.state === 'dropped' ? 'issues/1' : null } }
    : { source_branch: `${item.branch}`, target_branch: item.base, source_project_id: 5, target_project_id: 5 }),
});

/** Quick actions, which a description or a note carries out. */
function obey(hub: Hub, item: Item, text: string) {
  if (/^\/(merge|close)\s*$/m.test(text.replaceAll('\r', ''))) hub.edit(item, { state: 'done' });
  return item;
}

function answer(hub: Hub, { method, url, headers, body }: Asked): Reply | undefined {
  if (headers['private-token'] !== hub.token) return failure(401, '401 Unauthorized');
  const [, list, number] =
    /^\/api\/v4\/projects\/acme%2Fweb%2Fshop\/(issues|merge_requests)(?:\/(\d+)\/notes)?$/.exec(url.pathname) ?? [];
  if (!list) return undefined;
  const kind = list === 'issues' ? 'issue' : 'pull';

  if (number) {
    const item = hub.one(kind, number);
    if (!item) return undefined;
    if (method === 'GET') return hub.page(url, item.comments.toReversed());
    return { status: 201, body: hub.comment(obey(hub, item, body.body), body.body) };
  }
  if (method === 'GET') {
    const {
      state,
      source_branch,
      created_after = '1970-01-01',
      updated_after = '1970-01-01',
    } = Object.fromEntries(url.searchParams);
    const found = hub
      .all(kind)
      .filter((item) => (!state || stateOf(item) === state) && (!source_branch || item.branch === source_branch))
      .filter(({ created, updated }) => created >= Date.parse(created_after) && updated >= Date.parse(updated_after));
    return hub.page(url, found.map(viewOf));
  }
  const { title, description, source_branch: branch, target_branch: base } = body;
  if (kind === 'pull' && hub.hasOpenPull(branch)) return failure(409, 'Another open merge request already exists');
  if (kind === 'pull' && ![branch, base].every((name) => hub.branches().includes(name)))
    return failure(400, 'does not exist');
  return {
    status: 201,
    body: viewOf(obey(hub, hub.add(kind, { title, body: description, branch, base }), description)),
  };
}

export const gitlab = {
  ...{ username: 'oauth2', at: 'acme/web/shop.git', shared: false, answer },
  proof: (secret: string) => ({ 'x-gitlab-event': 'Issue Hook', 'x-gitlab-token': secret }),
};
