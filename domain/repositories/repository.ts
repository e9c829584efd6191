import { z } from 'zod';

export const MOST_REPOSITORIES = 20;

export const repositoryName = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,59}$/u, 'must be one word of up to 60 letters, digits, dots and dashes');

/** The last part of a clone address, as a name. */
export function nameFrom(url: string): string {
  const last = (url.split('/').at(-1) ?? '').replace(/\.git$/, '').replace(/(%[0-9a-f]{2}|[^\w.-])+/gi, '-');
  return repositoryName.safeParse(last.replace(/^[.-]+/, '').slice(0, 60)).data ?? 'repository';
}
