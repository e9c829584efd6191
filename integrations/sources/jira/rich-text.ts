interface Node {
  type?: unknown;
  text?: unknown;
  attrs?: { text?: unknown; url?: unknown } | null;
  content?: unknown;
}

/** The words of a field: Cloud's tree in Atlassian Document Format, or Data Center's wiki markup as it stands. */
export function wordsOf(field: unknown): string {
  const words: string[] = [];
  // A stack, since a document may be nested deeper than calls can be.
  const pending: unknown[] = [field];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === 'string') words.push(next);
    if (typeof next !== 'object' || next === null) continue;
    const { type, text, attrs, content } = next as Node;
    if (type === 'text') pending.push(`${text ?? ''}`);
    else if (!Array.isArray(content)) pending.push(` ${attrs?.text ?? attrs?.url ?? ''} `);
    else for (const child of [' ', ...content.toReversed(), ' ']) pending.push(child);
  }
  return words.join('').replace(/\s+/g, ' ').trim();
}
