import type { Finding, Label } from '../placeholders.js';

// Each pattern starts only at the edge of what it reads, or repeats a bounded number of times, so all run in linear time.
// None checks a checksum: a mistyped card number is as private as a right one.

export const KEY_PREFIXES = String.raw`[spr]k[-_]|xox[a-z]-|xapp-|gh[pousr]_|github_pat_|glpat-|AKIA|ASIA|AIza|ya29\.|hf_|npm_|whsec_|SG\.|ATATT|eyJ|cadre_`;
export const SECRET_NAMES = 'password|passwd|passphrase|pwd|secret|token|api[ _-]?key|access[ _-]?key|private[ _-]?key';
const ID_NAMES = String.raw`licen[cs]e|passport|ssn|social security|tax id|ein|vat (?:id|number|no)|iban|swift|bic|routing|sort code|(?:account|card|policy|member|id) (?:number|no\b|#)|pin|cvv|cvc|zip|zipcode|post ?code|postal code`;
const LEAD_IN = String.raw`(?:[\s.:#=]{1,3}(?:number|no|code|id|is|was)\b){0,3}[\s.:#=]{1,4}`;
const DOMAINS =
  'com|org|net|edu|gov|io|co|ai|dev|biz|info|xyz|example|test|local|internal|agency|studio|cloud|tech|' +
  'uk|us|ca|au|nz|ie|de|fr|es|nl|be|ch|se|dk|fi|cz|hu|pt|br|mx|ar|ru|ua|jp|cn|kr|za|eu|tv|me|ly';
const IN_URL = String.raw`[^\s<>"\`|()[\]{}]`;
const PATH = String.raw`(?:${IN_URL}|\(${IN_URL}{0,200}\))*`;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`;

interface Shape {
  label: Label;
  /** Where it has a group, that alone is masked. */
  pattern: RegExp;
  accepts?: (text: string) => boolean;
}

const digitsIn = (text: string): number => text.replace(/\D/g, '').length;

/** Random text changes between letters, capitals and digits far more often than words and keys do. */
export function looksRandom(text: string): boolean {
  const changes = text.match(/[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]/g)?.length ?? 0;
  return /^[\da-f]{32,}$/i.test(text) || changes >= Math.min(text.length / (/\d/.test(text) ? 7 : 5), 12);
}

const SHAPES: Shape[] = [
  { label: 'SECRET', pattern: /-----BEGIN [A-Z ]{0,40}KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,60}-----|$)/dg },
  {
    label: 'SECRET',
    pattern: new RegExp(String.raw`(?<![\w-])(?:${KEY_PREFIXES})[\w.+/=-]{6,}`, 'dg'),
    accepts: (text) => /^(sk-|xox|xapp)/.test(text) || /[\dA-Z]/.test(text.slice(3)) || /[a-z]{20}/.test(text),
  },
  {
    label: 'SECRET',
    pattern: /\b(?:Bearer|Basic|Token) {1,4}([\w.~+/=-]{6,})/dgi,
    accepts: (text) => /\d|[a-z][A-Z]|[_=]|[\w-]{18}/.test(text) && !/^[\d.-]{0,12}$/.test(text),
  },
  {
    label: 'SECRET',
    pattern: new RegExp(
      String.raw`(?:${SECRET_NAMES})(?:["']? {0,3}[:=] {0,3}["']?| is (?=\S{0,40}[\d!@#$]))([^\s"']{4,})`,
      'dgi',
    ),
  },
  { label: 'URL', pattern: new RegExp(String.raw`(?:\b[a-z][a-z\d+]{1,15}://|\bwww\.)${PATH}`, 'dgi') },
  {
    label: 'EMAIL',
    pattern:
      /(?<![\p{L}\p{M}\p{N}_.+%-])[\p{L}\p{M}\p{N}_.+%-]+(?:['’][\p{L}\p{N}_.+-]{1,64})?@[\p{L}\p{N}][\p{L}\p{M}\p{N}.-]*/dgu,
    accepts: (text) => /@.*\p{L}/u.test(text),
  },
  { label: 'EMAIL', pattern: /\b[\w.-]{1,64} ?[[(]at[\])] ?[\w-]{1,64}(?:(?: ?[[(]dot[\])] ?|\.)\w{1,64}){1,4}/dgi },
  {
    label: 'URL',
    pattern: new RegExp(
      String.raw`(?<![\w.@-])(?:[a-z\d-]{1,63}\.){1,8}(?:${DOMAINS})(?![\w-]|\.\w)(?:[/:]\w${PATH})?`,
      'dgi',
    ),
    accepts: (text) => !/^[^/]*\.[A-Z][a-z]+$/.test(text),
  },
  {
    label: 'HANDLE',
    pattern: /<[@#][A-Z\d]{6,20}(?:\|[^>\n]{0,80})?>|(?<![\p{L}\p{N}_.])@[\p{L}_][\p{L}\p{M}\p{N}_.-]*/dgu,
  },
  { label: 'ID', pattern: /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?:[\da-f]{2}[:-]){5}[\da-f]{2}\b/dgi },
  { label: 'ID', pattern: new RegExp(String.raw`(?<![\w.$€£])(?:${OCTET}\.){3}${OCTET}(?![.,]?\d)`, 'dg') },
  {
    label: 'ID',
    pattern: /(?<![\w:])(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4}(?![\w:])/dgi,
    accepts: (text) => /\d/.test(text) && (text.includes('::') || text.split(':').length > 4),
  },
  {
    label: 'ID',
    pattern:
      /\b[A-Z]{2}\d\d(?:[A-Z\d]{11,30}|(?: [A-Z\d]{4}){2,7}(?: \d{1,3}| [A-Z\d]?\d[A-Z\d]?)?)\b|\b[a-z]{2}\d\d[a-z\d]{11,30}\b/dg,
    accepts: (text) => digitsIn(text) >= 8 && !/^FY/.test(text),
  },
  {
    label: 'ID',
    pattern: new RegExp(
      String.raw`\b(?:${ID_NAMES})${LEAD_IN}([a-z]{0,8}-?\d[a-z\d]{0,30}(?:[- ][a-z]?\d[a-z\d]{0,30}){0,6})(?![.,]?\d)`,
      'dgi',
    ),
    accepts: (text) => digitsIn(text) >= 3 && !/^(19|20)\d\d(-\d\d){0,2}$/.test(text),
  },
  { label: 'ADDRESS', pattern: /\b(?:[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b/dg },
  { label: 'SECRET', pattern: /(?<![\w+/-])[\w+/-]{20,}={0,2}/dg, accepts: looksRandom },
];

/** Keys, links, addresses and identifiers, which are known by how they are written. */
export function findShapes(text: string): Finding[] {
  return SHAPES.flatMap(({ label, pattern, accepts }) =>
    [...text.matchAll(pattern)].flatMap(({ indices }) => {
      let [start, end] = indices?.[1] ?? indices?.[0] ?? [0, 0];
      while (end > start && ".,;:?*'".includes(text.charAt(end - 1))) end--;
      return end > start && (accepts?.(text.slice(start, end)) ?? true) ? { start, end, label } : [];
    }),
  );
}
