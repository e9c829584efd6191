import { type Call, type Reply, startService } from './scripted-service.js';

const PEOPLE = {
  USTAFF: { real_name: 'Noor Stone', team_id: 'T0URS' },
  UGUEST: { real_name: 'Gail Guest', team_id: 'T0URS', is_restricted: true },
  UCONNECT: { real_name: 'Conor Nect', team_id: 'TTHEIRS' },
  // A deactivated account has lost the fields that tell a guest from a member.
  UGONE: { profile: { real_name: 'Gil Gone' }, team_id: 'T0URS', deleted: true },
  UBOT: { real_name: 'Deploys', team_id: 'T0URS', is_bot: true },
};

/** The part of Slack's Web API that reads channels, with its file host, on loopback. */
export async function startFakeSlackHistory() {
  const options = { token: 'xoxb-test-hist1', pageSize: 999, canReadFiles: true };
  const channels = new Map([
    ['C0QUILLON', { name: 'ext-quillon', joined: true, posts: new Map() }],
    ['C0KESTREL', { name: 'ext-kestrel', joined: true, posts: new Map() }],
    ['C0CLOSED', { name: 'private-matters', joined: false, posts: new Map() }],
  ]);
  const files = new Map<string, Uint8Array>();
  let serial = 0;

  function pageOf(posts, { cursor, limit = '100' }: Call['given'], newestFirst = false) {
    const rest = cursor ? posts.filter(({ ts }) => (newestFirst ? ts <= cursor : ts >= cursor)) : posts;
    const size = Math.min(Number(limit), options.pageSize);
    return {
      messages: rest.slice(0, size),
      has_more: rest.length > size,
      response_metadata: { next_cursor: rest[size]?.ts ?? '' },
    };
  }

  function read(method: string, given: Call['given']) {
    if (method === 'auth.test')
      return { url: 'https://harborpine.slack.example/', team: 'Harbor & Pine', team_id: 'T0URS' };
    if (method === 'users.info' && given.user === 'UUNSEEN') return 'user_not_visible';
    if (method === 'users.info')
      return PEOPLE[given.user] ? { user: { id: given.user, ...PEOPLE[given.user] } } : 'user_not_found';
    const channel = channels.get(given.channel);
    if (!channel) return 'channel_not_found';
    if (!channel.joined) return 'not_in_channel';
    const all = [...channel.posts.values()].sort((a, b) => (a.ts < b.ts ? -1 : 1));
    const repliesTo = (ts: string) => all.filter((post) => post.thread_ts === ts);
    const withThread = (post, replies = repliesTo(post.ts)) =>
      replies.length > 0
        ? { ...post, thread_ts: post.ts, reply_count: replies.length, latest_reply: replies.at(-1).ts }
        : post;
    const inRange = ({ ts }) => Number(ts) > Number(given.oldest ?? 0) && Number(ts) < Number(given.latest ?? Infinity);
    if (method === 'conversations.history') {
      const top = all.filter(({ thread_ts, subtype }) => !thread_ts || subtype === 'thread_broadcast');
      return pageOf(
        top
          .filter(inRange)
          .map((post) => withThread(post))
          .reverse(),
        given,
        true,
      );
    }
    if (method !== 'conversations.replies') return 'unknown_method';
    if (!channel.posts.has(given.ts)) return 'thread_not_found';
    const page = pageOf(repliesTo(given.ts).filter(inRange), given);
    return { ...page, messages: [withThread(channel.posts.get(given.ts)), ...page.messages] };
  }

  function answer({ path, given, headers }: Call): Reply {
    const signedIn = headers.authorization === `Bearer ${options.token}`;
    if (path.startsWith('/files-pri/')) {
      if (!signedIn || !options.canReadFiles)
        return { headers: { 'content-type': 'text/html' }, body: '<html>Sign in</html>' };
      return files.has(path) ? { body: files.get(path) } : { status: 404 };
    }
    const result = signedIn ? read(path.replace('/api/', ''), given) : 'invalid_auth';
    return { body: typeof result === 'string' ? { ok: false, error: result } : { ok: true, ...result } };
  }

  const service = await startService(answer);
  return {
    ...service,
    apiUrl: `${service.origin}/api/`,
    options,
    channels,
    /** Gives the post's `ts`. */
    post(channel: string, at: string, user: string, text: string, fields = {}) {
      const ts = `${Date.parse(at) / 1000}.${`${++serial}`.padStart(6, '0')}`;
      channels.get(channel).posts.set(ts, { type: 'message', ts, user, text, ...fields });
      return ts;
    },
    upload(name: string, mimetype: string, bytes: Uint8Array) {
      const path = `/files-pri/T0URS-F${++serial}/download/${name}`;
      files.set(path, bytes);
      return {
        id: `F${serial}`,
        name,
        mimetype,
        size: bytes.length,
        mode: 'hosted',
        url_private_download: service.origin + path,
      };
    },
  };
}
