import type { Reply } from '../scripted-service.js';
import type { Asked, Hub, Item } from './forge.js';

const TYPE = 'Product Backlog Item';
const STATES = { open: ['Committed', 'InProgress'], done: ['Shipped', 'Completed'], dropped: ['Removed', 'Removed'] };
const STATUS = { open: 'active', done: 'completed', dropped: 'abandoned' };

const failure = (status: number, message: string): Reply => ({ status, body: { message } });
const listOf = (value: unknown[]): Reply => ({ body: { count: value.length, value } });

const pullOf = ({ number, title, body, state, branch }: Item, most = Infinity) => ({
  ...{ pullRequestId: number, title, description: body.slice(0, most) || undefined },
  ...{ status: STATUS[state], sourceRefName: `refs/heads/${branch}` },
});
const threadOf = ({ id, body }) => ({ id, comments: [{ id: 1, content: body }] });

function repos(hub: Hub, { method, url, body }: Asked, number?: string, threads?: string): Reply | undefined {
  const item = hub.one('pull', number);
  if (number && !item) return undefined;
  if (threads)
    return method === 'GET'
      ? listOf(item.comments.map(threadOf))
      : { body: threadOf(hub.comment(item, body.comments[0].content)) };
  if (item) return { body: pullOf(item) };
  if (method === 'GET') {
    const [status, ref] = ['status', 'sourceRefName'].map((name) => url.searchParams.get(`searchCriteria.${name}`));
    const found = hub
      .all('pull')
      .filter(
        ({ state, branch }) => (status === 'all' || state === 'open') && (!ref || ref === `refs/heads/${branch}`),
      );
    return listOf(found.map((pull) => pullOf(pull, 400)));
  }
  const [branch, base] = [body.sourceRefName, body.targetRefName].map((ref) => /^refs\/heads\/(.+)/.exec(ref)?.[1]);
  if (body.description.length > 4000) return failure(400, 'A description must not be longer than 4000 characters.');
  if (![branch, base].every((name) => hub.branches().includes(name))) return failure(400, 'TF401398');
  if (hub.hasOpenPull(branch)) return failure(409, 'TF401179');
  return { status: 201, body: pullOf(hub.add('pull', { title: body.title, body: body.description, branch, base })) };
}

function boards(hub: Hub, { method, url, headers, body }: Asked, path: string): Reply | undefined {
  const query = Object.fromEntries(url.searchParams);
  if (path === 'workitemtypecategories/Microsoft.RequirementCategory')
    return { body: { defaultWorkItemType: { name: TYPE } } };
  if (path === `workitemtypes/${TYPE}/states`)
    return listOf(Object.values(STATES).map(([name, category]) => ({ name, category })));
  if (path === `workitems/$${TYPE}`) {
    if (headers['content-type'] !== 'application/json-patch+json')
      return failure(400, 'The content type is not supported.');
    const field = (name: string) => body.find((each) => each.path === `/fields/System.${name}`).value;
    const fields = { title: field('Title'), body: field('Description').replace(/<!--.*?-->/gs, '') };
    return { body: { id: hub.add('issue', fields).number } };
  }
  if (path === 'wiql') {
    if (query.timePrecision !== 'true') return failure(400, 'You cannot supply a time with the date.');
    const since = Date.parse(/CreatedDate\] >= '(.+?)'/.exec(body.query)[1]);
    return {
      body: { workItems: hub.all('issue').flatMap(({ number, created }) => (created >= since ? { id: number } : [])) },
    };
  }
  if (path === 'workitems') {
    const items = query.ids.split(',').map((id) => hub.one('issue', id));
    if (!query.ids || items.length > 200) return failure(400, 'VS403474');
    if (items.includes(undefined) && query.errorPolicy !== 'omit') return undefined;
    const fieldsOf = ({ body, state }: Item) =>
      Object.entries({
        'System.Description': body,
        'System.State': STATES[state][0],
        'System.WorkItemType': TYPE,
      }).filter(([name]) => query.fields.includes(name));
    return listOf(items.map((item) => (item ? { id: item.number, fields: Object.fromEntries(fieldsOf(item)) } : null)));
  }
  const [, number, comments] = /^workitems\/(\d+)(\/comments)?$/i.exec(path) ?? [];
  const item = hub.one('issue', number);
  if (!item) return undefined;
  if (!comments)
    return {
      body: {
        id: item.number,
        relations: item.tied?.map((id) => ({ rel: 'ArtifactLink', url: `vstfs:///Git/PullRequestId/a1%2Fb2%2F${id}` })),
      },
    };
  if (!query['api-version'].includes('-preview')) return failure(400, 'The requested version is under preview.');
  if (method === 'POST') return { body: { id: hub.comment(item, body.text).id } };
  const from = Number(query.continuationToken ?? 0);
  const page = item.comments.slice(from, from + 3).map(({ id, body }) => ({ id, text: body }));
  return { body: { comments: page, ...(item.comments.length > from + 3 && { continuationToken: `${from + 3}` }) } };
}

function answer(hub: Hub, asked: Asked): Reply | undefined {
  const { url, headers } = asked;
  if (atob(headers.authorization?.slice('Basic '.length) ?? '').split(':')[1] !== hub.token)
    return headers['x-tfs-fedauthredirect'] === 'Suppress'
      ? failure(401, 'TF400813')
      : { status: 203, body: '<h1>Sign in</h1>' };
  if (!url.searchParams.has('api-version')) return failure(400, 'No api-version was supplied.');
  const [, path = ''] = /^\/acme\/Store\/_apis\/(.*)/.exec(decodeURIComponent(url.pathname)) ?? [];
  const pulls = /^git\/repositories\/shop\/pullrequests(?:\/(\d+)(\/threads)?)?$/i.exec(path);
  return pulls ? repos(hub, asked, pulls[1], pulls[2]) : boards(hub, asked, path.replace(/^wit\//, ''));
}

export const azure = {
  ...{ username: 'cadre', at: 'acme/Store/_git/shop', shared: false, answer },
  proof: (secret: string) => ({ authorization: `Basic ${btoa(`hook:${secret}`)}` }),
};
