/** No host takes an idempotency key, so whatever Cadre makes carries a mark by which a retry finds it. */
export const markOf = (key: string): string => `cadre-${key.replaceAll('-', '')}`;

/** In plain sight, since some hosts strip comments from what they store. */
export const signed = (text: string, key: string): string =>
  `${text.trimEnd()}\n\nWritten by an AI employee in Cadre. Reference: ${markOf(key)}`.trimStart();

export const isMarked = (text: string | null | undefined, key: string): boolean => text?.includes(markOf(key)) ?? false;

/** GitLab carries out a line such as `/merge` or `/close` as the token's owner, and nobody has approved that. */
export function withoutCommands(text: string): string {
  return text.replaceAll('\r', '').replace(/^([ \t]*)\/(?=[a-z_]+(\s|$))/gim, '$1\\/');
}

/** Whether a pull request's title, description or branch names an issue in one of these ways, and no longer number. */
export function mentions(text: string, names: string[]): boolean {
  return names.some((name) => {
    const literal = name.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
    return new RegExp(`(?<![\\p{L}\\p{N}&])${literal}(?![\\p{L}\\p{N}])`, 'iu').test(text);
  });
}
