import { findShapes, KEY_PREFIXES, looksRandom, SECRET_NAMES } from '../redaction/rules/shapes.js';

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
const NAMED = `(?:${SECRET_NAMES}|secret[_-]?key)["']?`;
const QUOTED_VALUE = new RegExp(
  String.raw`(${NAMED} {0,3}(?::=?|=>?) {0,3}(["'\x60]))(?:(?!\2|\$\{)[^\n]){4,}(?=\2)`,
  'gi',
);
const BARE_VALUE = new RegExp(String.raw`(${NAMED} {0,3}[:=] {0,3})(?![$"'\x60{[<])\S{4,}`, 'gi');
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

/** A value that may be a password goes, and its line stays. In a program, only one in quotes is a value. */
export function withholdPasswords(text: string, isProgram: boolean): string {
  const quoted = text.replace(QUOTED_VALUE, `$1${WITHHELD}`).replace(IN_ADDRESS, `$1${WITHHELD}`);
  return isProgram ? quoted : quoted.replace(BARE_VALUE, `$1${WITHHELD}`);
}
