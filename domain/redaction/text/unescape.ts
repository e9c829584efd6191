export interface Unescaped {
  text: string;
  /** Where an offset lies in the input. */
  origin(offset: number): number;
}

const ACCENTS = 'acute|grave|uml|circ|tilde|cedil|ring|slash|caron';
const ENTITIES: Record<string, string> = { amp: '&', nbsp: ' ', apos: "'", rsquo: "'", quot: '"', shy: '', szlig: 'ß' };

const ESCAPE = new RegExp(
  [
    '%[0-7][\\da-f]',
    '%[cd][\\da-f]%[89ab][\\da-f]',
    '%e[\\da-f](?:%[89ab][\\da-f]){2}',
    '%f0(?:%[89ab][\\da-f]){3}',
    `&(?:#\\d{1,5}|#x[\\da-f]{1,4}|[a-z](?:${ACCENTS})|${Object.keys(ENTITIES).join('|')});`,
    String.raw`\\u[\da-f]{4}`,
    String.raw`\\[!-/:-@[-\`{-~]`,
    // Soft hyphens, joiners and direction marks, which show as nothing inside a word.
    String.raw`[\u00ad\u200c-\u200f\u202a-\u202e\u2060-\u2069]|\u200b|\ufeff`,
  ].join('|'),
  'gi',
);

function decode(written: string): string {
  if (written.startsWith('%')) return Buffer.from(written.replaceAll('%', ''), 'hex').toString();
  if (/^\\u/i.test(written)) return String.fromCharCode(Number.parseInt(written.slice(2), 16));
  if (written.startsWith('&#')) return String.fromCharCode(Number(`0${written.slice(2, -1)}`));
  if (written.startsWith('&')) return ENTITIES[written.slice(1, -1).toLowerCase()] ?? written.charAt(1);
  return written.slice(1);
}

/** The text as a reader would see it, without the escapes of links, HTML, JSON and Markdown. */
export function withoutEscapes(input: string): Unescaped {
  const origins: number[] = [];
  let read = 0;
  const text = input.replace(ESCAPE, (written: string, at: number) => {
    const decoded = decode(written);
    while (read < at) origins.push(read++);
    for (let unit = 0; unit < decoded.length; unit++) origins.push(at);
    read = at + written.length;
    return decoded;
  });
  return { text, origin: (offset) => origins[offset] ?? read + offset - origins.length };
}
