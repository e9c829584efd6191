import { z } from 'zod';
import type { FoundAttachment } from '../../../domain/attachments/found.js';
import { nameKey } from '../../../domain/names.js';
import { type Collection, UNKNOWN_AUTHOR } from '../../../domain/records.js';
import { counted, listed } from '../../../domain/report/words.js';
import { SourceFailure } from '../../../domain/sources.js';
import type { AdapterContext, LiveQuery, SourceAdapter } from '../adapter.js';
import { addList, emptyCollection, type Row } from '../live/lists.js';
import { type MessageSpan, messageSpan } from '../live/message-span.js';
import { type Api, download, openApi } from './api.js';
import { type Author, readAuthor, type Workspace, workspaceSchema } from './authors.js';
import { msOf, type Post, wordsOf } from './post.js';
import { readChannel, type State, stateSchema } from './read-channel.js';
import {
  type Channel,
  type Config,
  channelsIn,
  configSchema,
  NAME,
  type Scope,
  type Secret,
  scopeSchema,
  secretSchema,
} from './settings.js';

interface Session {
  api: Api;
  config: Config;
  context: AdapterContext<Secret, Scope, State>;
  workspace: Workspace;
  /** Those in the employee's scope. */
  channels: Channel[];
}

interface Raw extends Session {
  span: MessageSpan;
  posts: (Post & { channel: Channel })[];
  authors: Map<string | null, Author | null>;
}

export const slackHistoryAdapter: SourceAdapter<Config, Session, Raw, Secret, Scope, State> = {
  metadata: {
    type: 'slack_history',
    label: 'Slack history',
    description: 'Messages and files in the channels that you share with clients. It takes a bot token.',
    kinds: ['message'],
    config: configSchema,
    secret: secretSchema,
    scope: scopeSchema,
    state: stateSchema,
  },

  async connect(config, context) {
    const channels = chosen(channelsIn(config.channels), context.scope);
    const api = openApi(config, context);
    return { api, config, context, channels, workspace: await api.call('auth.test', {}, workspaceSchema) };
  },

  /** A token that works says nothing of the channels that it was let into. */
  async healthCheck({ api, workspace, channels }) {
    for (const { id } of channels) await api.call('conversations.history', { channel: id, limit: 1 }, z.unknown());
    return { ok: true, message: `Reads ${counted(channels.length, 'channel')} of ${workspace.team}` };
  },

  fetch: readPosts,
  transform: async (raw) => collectionOf(raw),
};

function chosen(channels: Channel[], { clients }: Scope): Channel[] {
  const isOf = (name: string, { client }: Channel): boolean => nameKey(name) === nameKey(client);
  const unknown = clients.filter((name) => !channels.some((channel) => isOf(name, channel)));
  if (unknown.length > 0)
    throw new SourceFailure('refused', `The connection has no channel for ${listed(unknown, 20)}. Correct the scope.`);
  return channels.filter((channel) => clients.length === 0 || clients.some((name) => isOf(name, channel)));
}

async function readPosts(session: Session, query?: LiveQuery): Promise<Raw> {
  const { api, context, channels, workspace } = session;
  const span = messageSpan(context, context.scope.days, query);
  const reading = { api, span, date: context.date, last: (await context.lastState()) ?? {}, next: {} };
  const posts: Raw['posts'] = [];
  for (const channel of channels)
    for (const post of await readChannel(reading, channel.id)) posts.push({ ...post, channel });
  context.keepState(reading.next);

  const authors: Raw['authors'] = new Map();
  for (const { user } of posts)
    if (user && !authors.has(user)) authors.set(user, await readAuthor(api, workspace, user));
  return { ...session, span, posts, authors };
}

function unplacedNotes(authors: Raw['authors'], { ourGuests }: Config): string[] {
  const names = [...authors].flatMap(([id, author]) =>
    author?.unplaced && !author.isBot && !ourGuests.includes(id ?? '') ? `${author.name} (${id})` : [],
  );
  const fix = "If one was your own, add the ID to the connection's guests who answer for you.";
  return names.length > 0 ? [`These deactivated accounts count as clients: ${listed(names, 20)}. ${fix}`] : [];
}

function collectionOf({ posts, authors, span, workspace, config, context }: Raw): Collection {
  function linkTo({ channel, ts, thread }: Raw['posts'][number]): string {
    const inThread = thread && thread !== ts ? `?thread_ts=${thread}&cid=${channel.id}` : '';
    return new URL(`/archives/${channel.id}/p${ts.replace('.', '')}${inThread}`, workspace.url).href;
  }
  const rows = posts.map((post): Row<'message'> => {
    const author = authors.get(post.user);
    return {
      date: span.dayOf(msOf(post.ts)),
      at: new Date(msOf(post.ts)).toISOString(),
      ours: Boolean(author?.ours) || config.ourGuests.includes(post.user ?? ''),
      from: author?.name ?? (post.byBot ? 'An app' : UNKNOWN_AUTHOR),
      to: post.channel.id,
      client: post.channel.client,
      automatic: post.byBot || Boolean(author?.isBot),
      subject: null,
      text: wordsOf(post.text, (user) => authors.get(user)?.name),
      link: linkTo(post),
    };
  });
  const collection = emptyCollection();
  const spans = [{ from: span.from, to: span.to }];
  const name = `${NAME} messages`;
  addList(collection, 'message', { name, rows, asOf: context.date, spans });
  collection.notes.push(...unplacedNotes(authors, config).map((message) => ({ source: name, message })));

  const found = posts.flatMap((post) =>
    post.files.map(
      (file): FoundAttachment => ({
        id: file.id,
        name: file.name,
        declaredType: file.type,
        declaredBytes: file.bytes,
        foundIn: `The ${NAME} channel of ${post.channel.client}`,
        link: linkTo(post),
        date: span.dayOf(msOf(post.ts)),
        download: (maxBytes, signal) => download(config, { ...context, signal }, file, maxBytes),
      }),
    ),
  );
  return { ...collection, attachments: { found, completeFrom: span.from } };
}
