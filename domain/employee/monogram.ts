const segmenter = new Intl.Segmenter();

export const graphemes = (text: string): string[] => [...segmenter.segment(text)].map(({ segment }) => segment);

/** The initials of the first and last words, or the first two letters of a single word. */
export function monogramOf(name: string): string {
  const words = (name.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’]*/gu) ?? [name.trim() || '?']).map(graphemes);
  const letters = words.length > 1 ? [words[0]?.[0], words.at(-1)?.[0]] : (words[0] ?? []).slice(0, 2);
  return graphemes(letters.join('').toUpperCase()).slice(0, 2).join('');
}
