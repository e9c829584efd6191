import { meanings, wordSet } from './word-set.js';

export const CURRENCY_CODES = wordSet(`USD EUR GBP CAD AUD NZD CHF JPY CNY INR SEK NOK DKK PLN CZK HUF RON SGD HKD MXN
  BRL ZAR AED SAR ILS KRW THB IDR MYR VND NGN KES EGP ARS CLP COP UAH TWD PKR`);

/** Some are also words, such as TRY and ALL, so these count only in capitals. */
export const RARER_CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));

const DOLLARS = 'USD CAD AUD NZD SGD HKD MXN ARS CLP COP TWD';
const CROWNS = 'SEK NOK DKK';

/** The currencies that a sign or a word can stand for. */
export const CURRENCIES = new Map(
  Object.entries({
    $: DOLLARS,
    dollar: DOLLARS,
    dollars: DOLLARS,
    '€': 'EUR',
    euro: 'EUR',
    euros: 'EUR',
    '£': 'GBP',
    pound: 'GBP',
    pounds: 'GBP',
    '¥': 'JPY CNY',
    yen: 'JPY',
    yuan: 'CNY',
    '₹': 'INR',
    rupees: 'INR',
    rs: 'INR PKR',
    francs: 'CHF',
    kr: CROWNS,
    kronor: 'SEK',
    kroner: 'NOK DKK',
    zł: 'PLN',
    '₩': 'KRW',
    '₪': 'ILS',
    '₦': 'NGN',
    '₫': 'VND',
    '₱': 'PHP',
    '₺': 'TRY',
    pesos: 'MXN ARS CLP COP PHP',
    rand: 'ZAR',
    us$: 'USD',
    c$: 'CAD',
    ca$: 'CAD',
    a$: 'AUD',
    au$: 'AUD',
    nz$: 'NZD',
    s$: 'SGD',
    hk$: 'HKD',
    mx$: 'MXN',
    r$: 'BRL',
    nt$: 'TWD',
    cn$: 'CNY',
    'cn¥': 'CNY',
    'jp¥': 'JPY',
  }).map(([sign, codes]) => [sign, codes.split(' ')]),
);

export const UNITS = meanings({
  percent: '% percent pct',
  points: 'point points pt pts pp ppt ppts',
  basis: 'bp bps',
  ratio: 'x × times fold',
  minutes: 'minute minutes min mins',
  hours: 'hour hours hr hrs h',
  days: 'day days d',
  weeks: 'week weeks wk wks',
  months: 'month months mo mos',
  quarters: 'quarters',
  years: 'year years yr yrs',
  cents: 'cent cents pence ¢',
});

export const DAYS_IN: Record<string, number> = { days: 1, weeks: 7, months: 365 / 12, quarters: 365 / 4, years: 365 };

export const SCALES = new Map(
  Object.entries({
    k: 1e3,
    thousand: 1e3,
    grand: 1e3,
    lakh: 1e5,
    m: 1e6,
    mm: 1e6,
    mn: 1e6,
    mil: 1e6,
    million: 1e6,
    crore: 1e7,
    b: 1e9,
    bn: 1e9,
    billion: 1e9,
    t: 1e12,
    tn: 1e12,
    trillion: 1e12,
    hundred: 100,
    dozen: 12,
  }),
);

export function isCurrency(unit: string): boolean {
  return /^[A-Z]{3}$/.test(unit);
}

export function isDuration(unit: string | undefined): boolean {
  return unit !== undefined && (unit === 'hours' || unit === 'minutes' || Object.hasOwn(DAYS_IN, unit));
}
