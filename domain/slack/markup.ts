const MENTION = /<@([\w-]+)(?:\|[^<>]*)?>/g;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

/** The ids of the members that a message mentions, in order. */
export function mentionsIn(text: string): string[] {
  return [...new Set([...text.matchAll(MENTION)].map(([, id]) => id as string))];
}

export function withoutMentionOf(text: string, member: string | undefined): string {
  return text.replace(MENTION, (whole, id: string) => (id === member ? '' : whole)).replace(/^[\s,:]+/, '');
}

/** Whether it calls on a person, a group or the whole channel. */
export function callsSomebody(text: string): boolean {
  return /<(@|!(here|channel|everyone|subteam))/.test(text);
}

function typed(target: string, label: string | undefined, names: Map<string, string>): string {
  const [mark, rest] = [target[0], target.slice(1)];
  if (mark === '@') return `@${names.get(rest) ?? label ?? 'someone'}`;
  if (mark === '#') return `#${label ?? 'channel'}`;
  if (mark === '!') return /^(here|channel|everyone)$/.test(rest) ? `@${rest}` : (label ?? '@group');
  return label ?? target.replace(/^(mailto|tel):/, '');
}

/** What the person typed, before Slack marked it up. `names` are those of the members that it mentions. */
export function asTyped(text: string, names: Map<string, string> = new Map()): string {
  // In one pass, so that neither a name nor a typed `&lt;` is read as markup.
  const unescaped = (part: string): string => part.replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity] as string);
  return text
    .replace(/<([^<>|]+)(?:\|([^<>]*))?>|&(?:amp|lt|gt);/g, (whole, target?: string, label?: string) =>
      target ? typed(unescaped(target), label ? unescaped(label) : undefined, names) : unescaped(whole),
    )
    .trim();
}
