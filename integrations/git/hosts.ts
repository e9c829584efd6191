import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { parseJson } from '../../domain/models/json.js';
import type { HOSTED } from '../../domain/skills/repository.js';
import { openAzure } from './forges/azure.js';
import type { Forge } from './forges/forge.js';
import { openGitea, openGitHub } from './forges/github.js';
import { openGitLab } from './forges/gitlab.js';
import type { Access } from './forges/rest.js';
import type { Delivery } from './provider.js';

const MOST_SKEW_SECONDS = 300;

interface Host {
  /** Who a token signs in as, unless a name is given with it. */
  username: string;
  forge(access: Access): Forge;
  proves(delivery: Delivery, secret: string): boolean;
  /** The refs in the body of a push. */
  refs: z.ZodType<string[]>;
}

function same(given: string | null | undefined, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given ?? ''), digest(expected));
}

const hexOf = (body: Uint8Array, secret: string): string => createHmac('sha256', secret).update(body).digest('hex');

/** GitLab's signing token, by the Standard Webhooks scheme. */
function provesSigned({ headers, body }: Delivery, secret: string): boolean {
  const timestamp = headers.get('webhook-timestamp');
  const signature = createHmac('sha256', Buffer.from(secret.slice('whsec_'.length), 'base64'))
    .update(`${headers.get('webhook-id')}.${timestamp}.`)
    .update(body)
    .digest('base64');
  const offered = headers.get('webhook-signature')?.split(' ') ?? [];
  const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= MOST_SKEW_SECONDS;
  return isFresh && offered.some((each) => same(each, `v1,${signature}`));
}

function basicPassword(headers: Headers): string | undefined {
  const [, encoded = ''] = /^Basic +(\S+)$/i.exec(headers.get('Authorization') ?? '') ?? [];
  return /:(.*)/s.exec(Buffer.from(encoded, 'base64').toString())?.[1];
}

/** Jira signs as GitHub does, under a header of its own. */
export function provesJira({ headers, body }: Delivery, secret: string): boolean {
  return same(headers.get('X-Hub-Signature'), `sha256=${hexOf(body, secret)}`);
}

const oneRef = z.object({ ref: z.string(), after: z.string() }).transform(({ ref }) => [ref]);

/** The configured host chooses the scheme, never the request: Gitea sends GitHub's headers too. */
export const HOSTS: Record<(typeof HOSTED)[number], Host> = {
  github: {
    forge: openGitHub,
    username: 'x-access-token',
    proves: ({ headers, body }, secret) => same(headers.get('X-Hub-Signature-256'), `sha256=${hexOf(body, secret)}`),
    refs: oneRef,
  },
  gitea: {
    forge: openGitea,
    username: 'cadre',
    proves: ({ headers, body }, secret) => same(headers.get('X-Gitea-Signature'), hexOf(body, secret)),
    refs: oneRef,
  },
  gitlab: {
    forge: openGitLab,
    username: 'oauth2',
    proves: (delivery, secret) =>
      secret.startsWith('whsec_')
        ? provesSigned(delivery, secret)
        : same(delivery.headers.get('X-Gitlab-Token'), secret),
    refs: oneRef,
  },
  azure: {
    forge: openAzure,
    username: 'cadre',
    proves: ({ headers }, secret) => same(basicPassword(headers), secret),
    refs: z
      .object({
        eventType: z.literal('git.push'),
        resource: z.object({ refUpdates: z.array(z.object({ name: z.string() })) }),
      })
      .transform(({ resource }) => resource.refUpdates.map(({ name }) => name)),
  },
};

/** None for any other event, such as a ping or a tag. GitHub wraps the JSON in a form unless it is told not to. */
export function branchesIn({ refs }: Host, body: Uint8Array): string[] {
  const text = new TextDecoder().decode(body);
  const json = text.startsWith('payload=') ? (new URLSearchParams(text).get('payload') ?? '') : text;
  return (refs.safeParse(parseJson(json)).data ?? []).flatMap((ref) => /^refs\/heads\/(.+)/.exec(ref)?.[1] ?? []);
}
