const CODES = new Set(Intl.supportedValuesOf('currency'));
const SYMBOLS = new Map(
  Object.entries({
    $: '$',
    '€': 'EUR',
    '£': 'GBP',
    '₹': 'INR',
    '₪': 'ILS',
    '₩': 'KRW',
    zł: 'PLN',
    us$: 'USD',
    ca$: 'CAD',
    c$: 'CAD',
    au$: 'AUD',
    a$: 'AUD',
    nz$: 'NZD',
    r$: 'BRL',
  }),
);
/** Each stands for several currencies, so it names none. */
const SHARED_SYMBOLS = new Set(['kr', '¥', 'r']);

/** The currency in plain text such as `eur`, `€` or `euro - eur`. Undefined where the text is no currency. */
export function readCurrency(text: string): string | null | undefined {
  if (text === '' || SHARED_SYMBOLS.has(text)) return null;
  const code = /(?:^|- |\()([a-z]{3})\)?$/.exec(text)?.[1]?.toUpperCase();
  return code && CODES.has(code) ? code : SYMBOLS.get(text);
}
