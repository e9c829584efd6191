const LEAST_WORDS = 2;

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

/**
 * The whole sentences of a person's comment that hold a quotation word for word. Whole, since "works in Safari" can be
 * cut out of "nothing works in Safari".
 */
export function findReport(quotation: string, comments: string[]): string | undefined {
  const wanted = squeeze(quotation).replace(/^["“']|["”']$/g, '');
  if (wanted.split(' ').length < LEAST_WORDS) return undefined;
  for (const comment of comments) {
    const sentences = comment
      .split(/(?<=[.!?])\s+|\n/)
      .map(squeeze)
      .filter(Boolean);
    const start = sentences.join(' ').indexOf(wanted);
    if (start < 0) continue;
    let end = -1;
    const touched = sentences.filter(({ length }) => {
      end += length + 1;
      return end > start && end - length < start + wanted.length;
    });
    return touched.join(' ');
  }
  return undefined;
}
