import { decode } from 'saxen';
import { z } from 'zod';
import { cutTo } from '../../../domain/storable.js';
import { cleanText } from '../exports/cells/text.js';
import { keptFile } from '../live/download.js';

/** Any other subtype is a notice, such as that somebody joined. */
const SPOKEN = [undefined, 'file_share', 'thread_broadcast', 'me_message', 'bot_message'];
/** Enough for the first words, once links are cut down to their labels. */
const KEPT_CHARACTERS = 2000;

/** Seconds and a serial. It is an id, which a number would round. */
const ts = z.string().regex(/^\d{10}\.\d{6}$/);

/** All that is kept of a post. */
export const keptPost = z.object({
  ts,
  /** The `ts` of the post that began its thread. */
  thread: ts.nullable(),
  /** Changes when a reply is added to its thread or deleted from it. */
  replies: z.object({ count: z.number(), latest: ts.nullable() }),
  spoken: z.boolean(),
  user: z.string().nullable(),
  byBot: z.boolean(),
  text: z.string(),
  files: z.array(keptFile.extend({ url: z.string() })),
});

export type Post = z.infer<typeof keptPost>;

const fileSchema = z.object({
  id: z.string(),
  name: z.string().nullish(),
  mimetype: z.string().nullish(),
  size: z.number().nullish(),
  /** A file that was deleted, or that the plan hides, has none. */
  url_private_download: z.string().nullish(),
});

export const postSchema: z.ZodType<Post> = z
  .object({
    ts,
    subtype: z.string().optional(),
    user: z.string().optional(),
    bot_id: z.string().nullish(),
    text: z.string().default(''),
    thread_ts: ts.optional(),
    reply_count: z.number().default(0),
    latest_reply: ts.optional(),
    files: z.array(fileSchema).default([]),
  })
  .transform((post) => ({
    ts: post.ts,
    thread: post.thread_ts ?? null,
    replies: { count: post.reply_count, latest: post.latest_reply ?? null },
    spoken: SPOKEN.includes(post.subtype),
    user: post.user ?? null,
    byBot: Boolean(post.bot_id) || !post.user || post.user === 'USLACKBOT',
    text: cutTo(post.text, KEPT_CHARACTERS),
    files: post.files.flatMap(({ id, name, mimetype: type = null, size: bytes = null, url_private_download: url }) =>
      url ? { id, name: cleanText(name ?? id), type, bytes, url } : [],
    ),
  }));

export function msOf(stamp: string): number {
  return Number(stamp.replace('.', '').slice(0, 13));
}

/** Slack's markup as a reader sees it. */
export function wordsOf(text: string, nameOf: (user: string) => string | undefined): string {
  const plain = text.replace(/<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>/g, (_, sign, target, label) => {
    if (sign === '@') return `@${nameOf(target) ?? label ?? 'someone'}`;
    return sign === '#' ? `#${label || 'channel'}` : label || `${sign && '@'}${target}`;
  });
  return cleanText(decode(plain));
}
