import { type Call, type Reply, startService } from './scripted-service.js';

/** The type that each relationship leads to. */
const RELATIONSHIPS = {
  organization_memberships: { organization: 'organizations' },
  time_entries: { person: 'people', service: 'services', task: 'tasks' },
  services: { deal: 'deals' },
  deals: { project: 'projects', company: 'companies', contract: 'contracts' },
  bookings: { person: 'people', event: 'events', service: 'services' },
  holidays: { holiday_calendar: 'holiday_calendars' },
};

const among = (value, list: string) => list.split(',').includes(String(value));
const byDate = { after: ({ date }, day) => date >= day, before: ({ date }, day) => date <= day };

/** A row holds its attributes and, under each relationship's name, the id that it leads to. */
export function productiveAccount() {
  const rows: Record<string, Map<string, Record<string, unknown>>> = {};
  const table = (type: string) => (rows[type] ??= new Map());
  let lastId = 1000;
  const account = {
    table,
    /** Productive's own clock, which stamps each change. */
    now: '2026-12-15T06:00:00.000+01:00',
    add(type: string, fields) {
      const id = String(fields.id ?? ++lastId);
      table(type).set(id, { updated_at: account.now, ...fields, id });
      return id;
    },
    edit: (type: string, id: string, fields) =>
      void Object.assign(table(type).get(id), fields, { updated_at: account.now }),
    remove: (type: string, id: string) => void table(type).delete(id),
  };
  return account;
}

export type ProductiveAccount = ReturnType<typeof productiveAccount>;

function failure(status: number, code: string): Reply {
  return { status, body: { errors: [{ status: String(status), code, title: code, meta: {}, source: {} }] } };
}

/** Productive's API on loopback. It ignores the filters named in `ignoredFilters`, as the real one has been seen to. */
export async function startFakeProductive(account = productiveAccount()) {
  const options = { token: 'prod-test-7c1e', maxPageSize: 200, ignoredFilters: [] as string[] };
  const organizationId = account.add('organizations', {
    id: 4711,
    name: 'Harbor & Pine Studio',
    invitation_token: 'x',
  });
  account.add('organization_memberships', { id: 1, organization: organizationId });
  const files = new Map<string, Uint8Array>();
  const filters = {
    people: {
      person_type: (row, value) => (row.hrm_type_id === 1) === (value === '1'),
      status: (row, value) => (row.deactivated_at ? '2' : '1') === value,
    },
    deals: { type: (row, value) => (row.budget ? '2' : '1') === value },
    holidays: byDate,
    bookings: { after: (row, day) => row.ended_on >= day, before: (row, day) => row.started_on <= day },
    time_entries: {
      ...byDate,
      deal_id: (row, ids) => among(account.table('services').get(row.service)?.deal, ids),
      'updated_at][gt_eq': (row, day) => row.updated_at.slice(0, 10) >= day.slice(0, 10),
    },
  };

  function render(type: string, row, paths: string[][], given: Call['given'], included: Map<string, object>) {
    const wanted = given[`fields[${type}]`]?.split(',');
    const resource = { id: row.id, type, attributes: {}, relationships: {} };
    const related = RELATIONSHIPS[type] ?? {};
    for (const [name, value] of Object.entries(row))
      if (name !== 'id' && !related[name] && (wanted?.includes(name) ?? true)) resource.attributes[name] = value;
    for (const [name, to] of Object.entries<string>(related)) {
      const deeper = paths.filter(([first]) => first === name).map((path) => path.slice(1));
      const target = deeper.length > 0 && account.table(to).get(row[name]);
      if (target) included.set(`${to}/${target.id}`, render(to, target, deeper, given, included));
      const link =
        deeper.length > 0 ? { data: target ? { type: to, id: target.id } : null } : { meta: { included: false } };
      if (wanted?.includes(name) ?? true) resource.relationships[name] = link;
    }
    return resource;
  }

  function answer({ path, given, headers }: Call, origin: string): Reply {
    const type = path.replace('/api/v2/', '');
    if (path.startsWith('/attachments/files/')) {
      if (given.token !== options.token)
        return { headers: { 'content-type': 'text/html' }, body: '<html>Log in</html>' };
      return files.has(path) ? { body: files.get(path) } : { status: 404 };
    }
    if (headers['x-auth-token'] !== options.token) return failure(401, 'invalid_auth_token');
    if (type !== 'organization_memberships' && headers['x-organization-id'] !== organizationId)
      return failure(403, 'no_person');
    const paths = given.include?.split(',').map((each) => each.split('.')) ?? [];
    if (paths.some(([name]) => !RELATIONSHIPS[type]?.[name])) return failure(400, 'unsupported_include');
    if ('page[after]' in given && 'page[number]' in given) return failure(400, 'keyset_conflict');

    let rows = [...account.table(type).values()].sort((a, b) => Number(a.id) - Number(b.id));
    for (const [key, value] of Object.entries(given)) {
      const name = /^filter\[(.*)\]$/.exec(key)?.[1];
      if (!name || options.ignoredFilters.includes(name)) continue;
      const test = name === 'id' ? (row, ids) => among(row.id, ids) : filters[type]?.[name];
      if (!test) return failure(400, 'unsupported_filter');
      rows = rows.filter((row) => test(row, value));
    }

    const size = Math.min(Number(given['page[size]'] ?? 30), options.maxPageSize);
    const byCursor = 'page[after]' in given;
    const number = Number(given['page[number]'] ?? 1);
    const rest = byCursor
      ? rows.filter(({ id }) => Number(id) > Number(atob(given['page[after]'])))
      : rows.slice((number - 1) * size);
    const page = rest.slice(0, size);
    const onward = byCursor ? { 'page[after]': btoa(`${page.at(-1)?.id}`) } : { 'page[number]': `${number + 1}` };
    const totals = { current_page: number, total_pages: Math.ceil(rows.length / size), total_count: rows.length };
    const included = new Map();
    const body = {
      data: page.map((row) => render(type, row, paths, given, included)),
      ...(included.size > 0 && { included: [...included.values()] }),
      meta: { ...(!byCursor && totals), page_size: size, max_page_size: 200 },
      links: rest.length > size ? { next: `${origin}${path}?${new URLSearchParams({ ...given, ...onward })}` } : {},
    };
    return { headers: { 'content-type': 'application/vnd.api+json' }, body };
  }

  const service = await startService(answer);
  function attach(name: string, bytes: Uint8Array, fields = {}) {
    const path = `/attachments/files/${files.size}/original/${name}`;
    files.set(path, bytes);
    const stated = { name, content_type: 'application/pdf', size: bytes.length, url: `${service.origin}${path}?178` };
    return account.add('attachments', { ...stated, created_at: account.now, deleted_at: null, ...fields });
  }
  return { ...service, attach, account, options, organizationId, baseUrl: `${service.origin}/api/v2` };
}
