import type { Skill } from './skill.js';

/** Why the skill must wait, if a source that it needs is not connected. `gmail` is met by `gmail_delegated` too. */
export function describeUnmet({ sources }: Skill, connections: { name: string; type: string }[]): string | undefined {
  const unmet = sources.filter(
    (source) => !connections.some(({ name, type }) => name === source || `${type}_`.startsWith(`${source}_`)),
  );
  if (unmet.length === 0) return undefined;
  return `It needs a connection to ${unmet.join(' and ')}. An owner can add one on the Sources page.`;
}
