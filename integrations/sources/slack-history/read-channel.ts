import { z } from 'zod';
import { daysBetween, type IsoDate } from '../../../domain/calendar.js';
import type { MessageSpan } from '../live/message-span.js';
import { type Api, listPosts } from './api.js';
import { keptPost, msOf, type Post } from './post.js';

/** History lists a thread under its first post, so one that began this long before the span is still looked into. */
const THREAD_REACH_SECONDS = 90 * 86_400;
/** An edit to a reply leaves no mark on its thread, so each is read again this often. */
const WHOLE_EVERY_DAYS = 7;

const threadSchema = z.object({ mark: z.string(), readOn: z.iso.date(), posts: z.array(keptPost) });

/** Threads, by channel and `ts`. A channel's own posts take few requests, and are always read. */
export const stateSchema = z.record(z.string(), threadSchema);
export type State = z.infer<typeof stateSchema>;

export interface Reading {
  api: Api;
  span: MessageSpan;
  date: IsoDate;
  last: State;
  /** Gains each thread that this read rests on. */
  next: State;
}

async function readThread({ api, date, last, next }: Reading, channel: string, { ts, replies }: Post): Promise<Post[]> {
  const [key, mark] = [`${channel}/${ts}`, `${replies.count}/${replies.latest}`];
  const kept = last[key];
  const holds = kept?.mark === mark && replies.latest && Math.abs(daysBetween(kept.readOn, date)) < WHOLE_EVERY_DAYS;
  const thread = holds
    ? kept
    : { mark, readOn: date, posts: await listPosts(api, 'conversations.replies', { channel, ts }) };
  next[key] = thread;
  return thread.posts;
}

/** What was said in a channel and its threads within the span, oldest first. */
export async function readChannel(reading: Reading, channel: string): Promise<Post[]> {
  const { api, span } = reading;
  const edges = { oldest: span.start - THREAD_REACH_SECONDS, latest: span.end };
  const top = await listPosts(api, 'conversations.history', { channel, ...edges });

  const posts = new Map<string, Post>();
  for (const first of top) {
    const { count, latest } = first.replies;
    if (count === 0 || (latest && msOf(latest) < span.start * 1000)) continue;
    for (const post of await readThread(reading, channel, first)) posts.set(post.ts, post);
  }
  // A thread repeats its first post, and a reply may have gone to the channel too. The channel's copy is the newer.
  for (const post of top) posts.set(post.ts, post);
  return [...posts.values()]
    .filter(({ ts, spoken }) => spoken && span.holds(msOf(ts)))
    .sort((a, b) => (a.ts < b.ts ? -1 : 1));
}
