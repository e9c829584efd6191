/** Text that PostgreSQL can hold: no NUL, and no half of a surrogate pair. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').replace(/\p{Cs}/gu, '\uFFFD');
}

/** The start of a text, at most `length` long, which never ends in half of a surrogate pair. */
export function cutTo(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Cs}$/u, '');
}
