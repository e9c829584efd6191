import { findShapes, KEY_PREFIXES, looksRandom, SECRET_NAMES } from '../redaction/rules/shapes.js';
import { isProgram } from './code-words.js';

const SECRET_FILE = new RegExp(
  [
    String.raw`(?:^|/)\.(?:ssh|aws|gnupg|kube|docker)/`,
    String.raw`(?:^|/)(?:\.env[^/]*|\.(?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg)|kubeconfig|id_(?:rsa|dsa|ecdsa|ed25519)[^/]*)$`,
    String.raw`\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|ovpn|tfvars|tfvars\.json|tfstate|tfstate\.backup)$`,
    String.raw`(?:^|[/._-])(?:secrets?|credentials?|passwords?|service[_-]?account)(?:[._-][^/]{0,40})?\.(?:json|ya?ml|toml|ini|cfg|conf|properties|txt|csv|xml)$`,
    '(?:^|/)(?:secrets?|credentials?|passwords?)$',
  ].join('|'),
  'i',
);
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,40}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]{0,200}?[A-Za-z\d+/]{40}/;
const ISSUED_KEY = new RegExp(String.raw`^(?:${KEY_PREFIXES})[\w.+/=-]{16,}$`);

const WITHHELD = '[withheld]';
const NAMES = `${SECRET_NAMES}|secret[_-]?key(?:[_-]base)?|_pass`;
/** Formatters line values up, far from a short name. */
const GAP = String.raw`[ \t]{0,60}`;
const TYPE = String.raw`(?::? ?&?str(?:ing)?\??)?`;
/** After `||` or `??` stands a default, for when the environment gives none. */
const QUOTED_VALUE = new RegExp(
  String.raw`((?:${NAMES}|\bpass)["']?\]?${TYPE}${GAP}(?::=?|=>?|\|\||\?\?)${GAP}(["'\x60]))(?:(?!\2|\$\{)[^\n]){4,}(?=\2)`,
  'gi',
);
const BARE_VALUE = new RegExp(String.raw`((?:${NAMES})["']?${GAP}[:=]${GAP})(?![$"'\x60{[<])\S{4,}`, 'gi');
const IN_ELEMENT = new RegExp(String.raw`((?:${NAMES})>)(?![$\{])[^<>\n]{4,200}(?=</)`, 'gi');
const IN_ADDRESS = /(:\/\/[^\s/:@]{0,100}:)(?!\$)[^\s/@]{1,200}(?=@)/g;

export function isSecretName(path: string): boolean {
  return SECRET_FILE.test(path);
}

/** A private key, or a key that some service issued. The redactor's looser rules would match most source files. */
export function holdsSecret(text: string): boolean {
  return (
    PRIVATE_KEY.test(text) ||
    findShapes(text).some(({ label, start, end }) => {
      const found = text.slice(start, end);
      return label === 'SECRET' && ISSUED_KEY.test(found) && (looksRandom(found) || /^A[KS]IA[A-Z\d]{16}$/.test(found));
    })
  );
}

/** A value that may be a password goes, and its line stays. In a program but a shell's, only one in quotes is a value. */
export function withholdPasswords(path: string, text: string): string {
  const needsQuotes = isProgram(path) && !/\.sh$/i.test(path);
  const patterns = [QUOTED_VALUE, IN_ADDRESS, ...(needsQuotes ? [] : [BARE_VALUE, IN_ELEMENT])];
  return patterns.reduce((rest, pattern) => rest.replace(pattern, `$1${WITHHELD}`), text);
}
