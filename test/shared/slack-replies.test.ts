import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readClick, readMessage } from '../../domain/slack/incoming.js';
import { slackChannel } from '../../integrations/channels/slack/index.js';
import { recordingsOf } from '../support/recordings.js';
import { connectSlackHistory, failureOf } from '../support/trackers.js';

const { text, json, unread } = recordingsOf('slack');
const history = json('conversations.history.examples.json');
const replies = json('conversations.replies.examples.json');
const LAST_PAGE = { ok: true, messages: [], has_more: false };
const TS = '1512085950.000216';

/** Reads a channel whose methods give these first pages, and notes the cursors that were followed. */
async function replaying(date: string, pages) {
  const { intercept, readAfresh, calls } = await connectSlackHistory({ channels: 'C0QUILLON = Quillon' });
  intercept(({ path, given }) => {
    const page = pages[path.split('/').at(-1)];
    return page && { body: given.cursor ? LAST_PAGE : page };
  });
  const { records, attachments } = await readAfresh({}, { date });
  return {
    posts: records.message,
    files: attachments.found,
    cursors: calls.flatMap(({ given }) => given.cursor ?? []),
  };
}

test.each([
  ['success', 2, 'What, you want to smell my shoes better?'],
  ['success_with_formatted_messages', 2, "Isn't this whether dreadful? https://badpuns.example.com/puns/123"],
  ['success_with_timestamp_inclusive', 1, 'I find you punny and would like to smell your nose letter'],
])('the history example %s is read to its messages, and followed to its next page', async (name, count, last) => {
  const page = history.examples[name];
  const { posts, cursors } = await replaying('2017-12-02', { 'conversations.history': page });
  expect([posts.length, posts.at(-1).text, cursors]).toEqual([count, last, [page.response_metadata.next_cursor]]);
  expect(posts[0]).toMatchObject({ at: '2017-11-30T23:52:30.000Z', link: expect.stringMatching(/p1512085950000216$/) });
});

test('a thread is read to the three replies that it states, and its first post counts once', async () => {
  const { success, error } = replies.examples;
  const channel = { 'conversations.history': { ...LAST_PAGE, messages: success.messages.slice(0, 1) } };
  const { posts } = await replaying('2016-12-31', { ...channel, 'conversations.replies': success });
  expect(posts.map(({ text }) => text)).toEqual(['island', 'one island', 'two island', 'three for the land']);
  expect((await replaying('2016-12-31', { ...channel, 'conversations.replies': error })).posts).toHaveLength(1);
});

test('no documented error of the history reads as a quiet channel', async () => {
  const channel = { 'conversations.history': { ...LAST_PAGE, messages: replies.examples.success.messages } };
  for (const [method, { error_codes }] of [
    ['conversations.history', history],
    ['conversations.replies', replies],
  ])
    for (const error of error_codes.filter((code) => code !== 'thread_not_found')) {
      const read = replaying('2016-12-31', { ...channel, [method]: { ...history.examples.error, error } });
      expect((await failureOf(read)).message).toContain(error);
    }
});

test.each([
  ['recorded-not-authed.yml', 'dead'],
  ['recorded-invalid-arguments.yml', 'refused'],
])('%s, an error inside a 200, is a failure of the kind %s', async (name, failure) => {
  const { status, body } = parse(text(name)).http_interactions[0].response;
  expect(status.code).toBe(200);
  expect(await failureOf(replaying('2017-12-02', { 'conversations.history': body.string }))).toMatchObject({ failure });
});

test("a post with every field of a shared file gives that file, and an app's post is automatic", async () => {
  const { event } = json('shape-file-share.json');
  const file = { ...event.files[0], id: 'F1', name: 'a.pdf', url_private_download: 'https://files.slack.com/a.pdf' };
  const shared = { ...event, ts: TS, thread_ts: TS, user: 'UGUEST', files: [file] };
  const byApp = { ...json('chat.postMessage.examples.json').examples.success.message, ts: '1512085951.000001' };
  const page = { ...LAST_PAGE, messages: [byApp, shared] };
  const { posts, files } = await replaying('2017-12-02', { 'conversations.history': page });
  expect(posts.map(({ automatic }) => automatic)).toEqual([false, true]);
  expect(files).toMatchObject([{ id: 'F1', name: 'a.pdf', declaredBytes: 123 }]);
});

test('the examples of opening a conversation and posting are read to their ids and errors', async () => {
  const { intercept, apiUrl, calls } = await connectSlackHistory();
  const [opened, posted] = ['conversations.open', 'chat.postMessage'].map((name) => json(`${name}.examples.json`));
  function send(open: string, post: string) {
    intercept(({ path }) => ({ body: path.endsWith('open') ? opened.examples[open] : posted.examples[post] }));
    const message = { key: 'k', subject: 'Hi', body: 'Hi', format: 'markdown', sender: 'Ops Analyst' };
    return slackChannel({ token: 'xoxb-test', apiUrl }, 5000).send('U069C7QF3', message);
  }
  for (const open of ['success', 'success_with_return_im']) {
    expect(await send(open, 'success')).toEqual({ outcome: 'sent', providerId: 'C123ABC456:1503435956.000247' });
    expect(calls.at(-1).given.channel).toBe('D069C7QFK');
  }
  expect(await send('error', 'success')).toMatchObject({
    outcome: 'refused',
    reason: expect.stringContaining('channel_not_found'),
  });
  expect(await send('success', 'error')).toMatchObject({
    outcome: 'refused',
    reason: expect.stringContaining('too_many_attachments'),
  });
});

test('a mention and a click are heard among all the fields that they can have, once those are filled in', () => {
  const mention = json('shape-app-mention.json');
  const click = json('shape-block-actions.json');
  expect([readMessage(mention), readClick(click)]).toEqual([null, null]);

  const { bot_id, edited, subtype, ...event } = mention.event;
  Object.assign(event, { user: 'U1', channel: 'C1', ts: TS, thread_ts: TS, text: '<@UBOT> status?' });
  const authorizations = [{ ...mention.authorizations[0], team_id: 'T1', user_id: 'UBOT' }];
  expect(readMessage({ ...mention, team_id: 'T1', authorizations, event })).toMatchObject({ text: 'status?' });

  const value = crypto.randomUUID();
  Object.assign(click.actions[0], { action_id: 'approve', value, action_ts: TS });
  Object.assign(click.container, { channel_id: 'C1', message_ts: TS });
  for (const part of [click.user, click.team, click.channel]) part.id = 'X1';
  expect(readClick({ ...click, actions: click.actions.slice(0, 1) })).toMatchObject({
    button: 'approve',
    target: value,
  });
});

test('no recording was left out', () => expect(unread()).toEqual([]));
