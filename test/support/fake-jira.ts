import { DateTime } from 'luxon';
import { parseJql } from './fake-jql.js';
import { type Call, type Reply, startService } from './scripted-service.js';

export interface JiraIssue {
  id: string;
  key: string;
  summary: string;
  description: string | null;
  type: string;
  status: string;
  category: string;
  resolution?: string;
  assignee: string | null;
  /** In epoch milliseconds. */
  created: number;
  updated: number;
  due: string | null;
  flagged: boolean;
  labels: string[];
  /** The keys of the issues that block it, and that it blocks. */
  blockers: string[];
  blocks: string[];
  files: { id: string; name: string; type: string; bytes: Uint8Array }[];
}

const TYPES = ['Story', 'Task', 'Bug'];
const FLAGGED = 'customfield_10417';
const stamp = (ms: number) => DateTime.fromMillis(ms, { zone: 'UTC-8' }).toFormat("yyyy-MM-dd'T'HH:mm:ss.SSSZZZ");
const failure = (status: number, message: string): Reply => ({
  status,
  body: { errorMessages: [message], errors: {} },
});
const LOGIN_PAGE = { headers: { 'content-type': 'text/html' }, body: '<html><title>Log in - Jira</title></html>' };

/** Jira Cloud on loopback, or Data Center under the path /jira. */
export async function startFakeJira(given: Partial<JiraIssue>[] = [], { dataCenter = false } = {}) {
  const email = 'ops@harborpine.example';
  const options = {
    token: 'jira-test-93be',
    pageSize: 100,
    now: Date.parse('2026-12-15T05:00Z'),
    projects: ['WEB', 'OPS'],
    fields: ['duedate', FLAGGED],
  };
  const issues = new Map<string, JiraIssue>();
  let lastId = 10_000;
  function add(fields: Partial<JiraIssue> = {}) {
    const id = String(++lastId);
    const blank = {
      summary: 'A task',
      description: null,
      type: 'Task',
      status: 'To Do',
      category: 'new',
      assignee: null,
      due: null,
    };
    const lists = { flagged: false, labels: [], blockers: [], blocks: [], files: [] };
    const issue = { id, key: `WEB-${id}`, ...blank, ...lists, created: options.now, updated: options.now, ...fields };
    issues.set(issue.key, issue);
    return issue.key;
  }
  for (const issue of given) add(issue);

  function render(issue: JiraIssue, wanted: string[], origin: string) {
    const statusOf = ({ status, category }: JiraIssue) => ({ name: status, statusCategory: { key: category } });
    const link = (side: string) => (key: string) => ({
      type: { name: 'Blocks', inward: 'is blocked by', outward: 'blocks' },
      [side]: { key, fields: { status: statusOf(issues.get(key)) } },
    });
    const paragraph = { type: 'paragraph', content: [{ type: 'text', text: issue.description }] };
    const all = {
      summary: issue.summary,
      description: dataCenter
        ? issue.description
        : issue.description && { version: 1, type: 'doc', content: [paragraph] },
      issuetype: { name: issue.type },
      project: { key: issue.key.split('-')[0], name: issue.key.split('-')[0] },
      status: statusOf(issue),
      resolution: issue.resolution ? { name: issue.resolution } : null,
      assignee: issue.assignee && { displayName: issue.assignee, [dataCenter ? 'name' : 'accountId']: 'u1' },
      created: stamp(issue.created),
      updated: stamp(issue.updated),
      duedate: issue.due,
      [FLAGGED]: issue.flagged ? [{ value: 'Impediment', id: '10019' }] : null,
      issuelinks: [...issue.blockers.map(link('inwardIssue')), ...issue.blocks.map(link('outwardIssue'))],
      attachment: issue.files.map(({ id, name, type, bytes }) => ({
        id,
        filename: name,
        mimeType: type,
        size: bytes.length,
        created: stamp(issue.created),
        content: `${origin}/elsewhere/${id}`,
      })),
    };
    return {
      id: issue.id,
      key: issue.key,
      fields: Object.fromEntries(Object.entries(all).filter(([name]) => wanted.includes(name))),
    };
  }

  function search(
    { jql, fields, maxResults = '50', startAt = '0', nextPageToken }: Call['given'],
    origin: string,
  ): Reply {
    let found: JiraIssue[];
    try {
      found = [...issues.values()].filter(parseJql(jql));
    } catch (error) {
      return failure(400, `Error in the JQL Query: ${error.message}`);
    }
    const placeOf = ({ created, id }: JiraIssue) => `${created}/${id}`;
    found.sort((a, b) => (placeOf(a) < placeOf(b) ? -1 : 1));
    const size = Math.min(Number(maxResults), options.pageSize);
    const rest = dataCenter
      ? found.slice(Number(startAt))
      : found.filter((issue) => placeOf(issue) > atob(nextPageToken ?? ''));
    const page = rest.slice(0, size).map((issue) => render(issue, `${fields ?? ''}`.split(','), origin));
    if (dataCenter) return { body: { startAt: Number(startAt), maxResults: size, total: found.length, issues: page } };
    const onward = rest.length > size && { nextPageToken: btoa(placeOf(rest[size - 1])) };
    return { body: { issues: page, isLast: !onward, ...onward } };
  }

  /** Version 2, which takes wiki markup on Cloud too. */
  function create({ project, issuetype, summary, description }): Reply {
    const isValid =
      options.projects.includes(project?.key) && TYPES.includes(issuetype?.name) && /^.{1,255}$/.test(summary);
    if (!isValid || typeof description !== 'string' || description.length > 32_767)
      return failure(400, 'A field is not valid.');
    const now = Date.now();
    const key = add({
      key: `${project.key}-${lastId + 1}`,
      summary,
      description,
      type: issuetype.name,
      created: now,
      updated: now,
    });
    return { status: 201, body: { id: issues.get(key).id, key } };
  }

  function answer({ path, given, headers }: Call, origin: string): Reply {
    const [, route] =
      (dataCenter ? /^\/jira(?:\/rest\/api\/2)?(\/.*)/ : /^(?:\/ex\/jira\/\w+)?\/rest\/api\/3(\/.*)/).exec(path) ?? [];
    if (
      headers.authorization !== (dataCenter ? `Bearer ${options.token}` : `Basic ${btoa(`${email}:${options.token}`)}`)
    ) {
      if (dataCenter) return LOGIN_PAGE;
      // Search and fields let anonymous callers in.
      const anonymous = { '/search/jql': { body: { issues: [], isLast: true } }, '/field': { body: [] } }[route];
      return {
        ...(anonymous ?? failure(401, 'Client must be authenticated.')),
        headers: { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' },
      };
    }
    if (path.endsWith('/rest/api/2/issue')) return create(given.fields as never);
    if (route === '/myself') return { body: { displayName: 'Cadre reader', timeZone: 'America/Los_Angeles' } };
    if (route === '/field')
      return { body: options.fields.map((id) => ({ id, name: id === FLAGGED ? 'Flagged' : 'Due date' })) };
    if (route === (dataCenter ? '/search' : '/search/jql')) return search(given, origin);
    if (route === '/search') return failure(410, 'The requested API has been removed.');
    const [, project] = /^\/project\/(\w+)$/.exec(route) ?? [];
    if (options.projects.includes(project))
      return { body: { key: project, issueTypes: TYPES.map((name) => ({ name })) } };
    const [, id] = (dataCenter ? /^\/secure\/attachment\/(\d+)\// : /^\/attachment\/content\/(\d+)$/).exec(route) ?? [];
    const file = [...issues.values()].flatMap(({ files }) => files).find((each) => each.id === id);
    if (!file) return failure(404, 'It does not exist, or you do not have permission to see it.');
    if (!dataCenter && given.redirect !== 'false')
      return { status: 303, headers: { location: `${origin}/signed/${id}` } };
    return { headers: { 'content-type': file.type }, body: file.bytes };
  }

  const service = await startService(answer);
  return {
    ...service,
    siteUrl: dataCenter ? `${service.origin}/jira` : service.origin,
    email: dataCenter ? undefined : email,
    options,
    issues,
    add,
    edit: (key: string, fields: Partial<JiraIssue>) =>
      void Object.assign(issues.get(key), fields, { updated: ++options.now }),
  };
}
