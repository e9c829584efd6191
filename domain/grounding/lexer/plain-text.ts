const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  apos: "'",
  nbsp: '\u00a0',
  thinsp: '\u2009',
  minus: '−',
  ndash: '–',
  mdash: '—',
  percnt: '%',
  dollar: '$',
  euro: '€',
  pound: '£',
  yen: '¥',
  comma: ',',
  period: '.',
  times: '×',
  rarr: '→',
  uarr: '↑',
  darr: '↓',
  frac12: '½',
  frac14: '¼',
  frac34: '¾',
  shy: '',
  zwj: '',
  zwnj: '',
  zerowidthspace: '',
};
const SYMBOLS: Record<string, string> = {
  '🟢': ' green ',
  '🟡': ' amber ',
  '🟠': ' amber ',
  '🔴': ' red ',
  '↑': ' up ',
  '▲': ' up ',
  '⬆': ' up ',
  '📈': ' up ',
  '↓': ' down ',
  '▼': ' down ',
  '⬇': ' down ',
  '📉': ' down ',
  '’': "'",
  '‘': "'",
  '–': '-',
  '‐': '-',
  '‑': '-',
  '‒': '-',
  '٫': '.',
  '٬': ',',
  '٪': '%',
  '⁄': '/',
};
const SYMBOL = new RegExp(Object.keys(SYMBOLS).join('|'), 'gu');
const DIGIT = /\p{Nd}/u;

function entity(whole: string, name: string): string {
  if (!name.startsWith('#'))
    return Object.hasOwn(ENTITIES, name.toLowerCase()) ? `${ENTITIES[name.toLowerCase()]}` : whole;
  const code = Number(name.replace(/^#x/i, '0x').replace('#', ''));
  return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
}

/** Unicode lays out every script's digits in runs of ten, from zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

/** One line of Markdown as its reader sees it, so that no markup or invisible character can split or hide a figure. */
export function plainText(markdown: string): string {
  if (/^[a-z\d ,.%$]*$/i.test(markdown)) return markdown;
  return markdown
    .replace(/(?<!\\)\[([^[\]]*)(?<!\\)\]\([^()\s]*\)/g, '$1')
    .replaceAll('\\', '')
    .replace(/<!--[^<>]*-->|<\/?(?:[abisu]|em|strong|span|code|mark|small|su[bp]|del|ins|wbr)(?: [^<>]*)?\/?>/gi, '')
    .replace(/<br ?\/?>/gi, '; ')
    .replace(/&(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,15});/gi, entity)
    .replace(/[*_`\p{Cf}\p{Default_Ignorable_Code_Point}]|\u20e3|~~/gu, '')
    .replace(/(?<=\d)[\u00a0\u2009\u202f'’](?=\d{3}(?!\d))/g, ',')
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/g, ' ')
    .normalize('NFKC')
    .replace(SYMBOL, (symbol) => SYMBOLS[symbol] ?? symbol)
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replace(/->|=>/g, '→')
    .replaceAll('>=', '≥')
    .replaceAll('<=', '≤');
}
