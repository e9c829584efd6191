const EXCERPT_CHARACTERS = 280;

/**
 * Words without case, accents or punctuation, for the index and the query alike. PostgreSQL's own parser would keep
 * `INV-1042` from matching `1042`, drop what looks like a tag, and fold no accented letter in the C locale.
 */
export function searchWords(text: string): string[] {
  const folded = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  // Without its separators, so that 12,500 and 12500 are one word. Chinese and Japanese are written without spaces.
  return (
    folded.replace(/(?<=\d),(?=\d{3}(?!\d))/g, '').match(/\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{N}])+/gu) ?? []
  );
}

/** Which of the query's words a text has, give or take an ending. It picks what to show, never what is found. */
export function wordsMatched(text: string, query: string): string[] {
  const words = searchWords(text);
  return searchWords(query).filter((wanted) => {
    const stem = /^\p{L}{4,}$/u.test(wanted) && wanted.slice(0, Math.max(4, wanted.length - 3));
    return words.some((word) => (stem ? word.startsWith(stem) : word === wanted));
  });
}

/** The stretch of a passage that best matches the query, in whole words, with an ellipsis where it is cut. */
export function excerptOf(passage: string, query: string): string {
  const pieces = passage.trim().split(/(?<=\n|[.!?] )/);
  const scores = pieces.map((piece) => wordsMatched(piece, query).join('').length);
  const best = scores.indexOf(Math.max(...scores));
  const words =
    pieces
      .slice(best)
      .join('')
      .match(/\S+\s*/g) ?? [];
  const hit = words.findIndex((word) => wordsMatched(word, query).length > 0);
  const first = words.slice(0, hit + 1).join('').length > EXCERPT_CHARACTERS / 2 ? Math.max(0, hit - 8) : 0;

  let last = first + 1;
  while (last < words.length && words.slice(first, last + 1).join('').length <= EXCERPT_CHARACTERS) last += 1;
  // A PDF's line may begin in the middle of a sentence, just after its "not".
  const isCut = first > 0 || !/(?:^|[.!?])\s*$/.test(pieces.slice(0, best).join(''));
  return `${isCut ? '… ' : ''}${words.slice(first, last).join('').trim()}${last < words.length ? ' …' : ''}`;
}
