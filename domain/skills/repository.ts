import { z } from 'zod';
import { isPlainPath } from './paths.js';

export const HOSTED = ['github', 'gitlab', 'azure', 'gitea'] as const;
export const GIT_HOSTS = ['embedded', ...HOSTED] as const;
export type GitHost = (typeof GIT_HOSTS)[number];

export const repositoryUrl = z
  .url({
    protocol: /^https?$/,
    error: 'must be an https or http address, such as https://git.example.com/acme/skills.git',
  })
  .max(500)
  .transform((given, context) => {
    const url = new URL(given);
    if (url.password || url.search || url.hash)
      context.addIssue({
        code: 'custom',
        message: 'must hold no password, query or fragment. The token has its own field',
      });
    // Azure's clone button puts the organization's name here, and others put a token.
    url.username = '';
    return url.href.replace(/\/+$/, '');
  });

export const branchName = z
  .string()
  .trim()
  .max(200)
  .refine(
    (name) => /^[\p{L}\p{N}_][\p{L}\p{N}_./+-]*$/u.test(name) && !/\.\.|\/[/.]|[/.]$|\.lock(\/|$)/.test(name),
    'must be the name of a branch, such as main',
  );

export const folderPath = z
  .string()
  .trim()
  .transform((path) => path.replace(/^\.?\/|^\.$|\/+$/g, ''))
  .refine((path) => !path || isPlainPath(path), 'must be a folder inside the repository, such as skills');

export interface GitSecrets {
  /** The address that they were given for. They go to no other. */
  url: string;
  token?: string | undefined;
  username?: string | undefined;
  webhookSecret?: string | undefined;
}

/** What the API may know. It checks each webhook itself, so it has that secret. */
export interface GitOutline extends Pick<GitSecrets, 'url' | 'webhookSecret'> {
  hasToken: boolean;
}

export function outlineOfGit({ url, token, webhookSecret }: GitSecrets): GitOutline {
  return { url, webhookSecret, hasToken: Boolean(token) };
}

/** One that is left out stays as it is, and null removes it. */
export type GivenSecrets = { [Name in Exclude<keyof GitSecrets, 'url'>]?: string | null | undefined };

export function mergeSecrets(url: string, given: GivenSecrets, stored?: GitSecrets): GitSecrets {
  const [token, username, webhookSecret] = (['token', 'username', 'webhookSecret'] as const).map((name) =>
    given[name] === null ? undefined : (given[name] ?? stored?.[name]),
  );
  return { url, token, username, webhookSecret };
}
