const CODE = /```[\s\S]*?```|`[^`\n]*`/g;
const MARK = /(?<![\p{L}\p{N}._@/-])@/gu;
const GOES_ON = /^[\p{L}\p{N}]/u;

function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').replaceAll('’', "'").toLowerCase();
}

/**
 * Those whom Markdown names after an `@`. The longest whole name wins, and a first name counts where it is one
 * person's alone. Code and email addresses name nobody.
 */
export function findMentioned<Named extends { name: string }>(markdown: string, candidates: Named[]): Named[] {
  const text = fold(markdown.replace(CODE, ' '));
  const names = candidates.map((candidate) => ({ candidate, whole: fold(candidate.name).trim() }));
  const found = new Set<Named>();
  for (const { index } of text.matchAll(MARK)) {
    const begins = (name: string): boolean =>
      text.startsWith(name, index + 1) && !GOES_ON.test(text.slice(index + 1 + name.length, index + 3 + name.length));
    const whole = names.filter((each) => begins(each.whole));
    const longest = Math.max(0, ...whole.map((each) => each.whole.length));
    for (const each of whole) if (each.whole.length === longest) found.add(each.candidate);
    if (whole.length > 0) continue;
    const [only, other] = names.filter((each) => begins(each.whole.split(' ')[0] as string));
    if (only && !other) found.add(only.candidate);
  }
  return [...found];
}
