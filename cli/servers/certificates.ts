import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Fault } from '../../domain/errors.js';
import type { TlsFiles } from '../../settings.js';

type Part = keyof TlsFiles;

/** Refuses, by the name of its variable, a file that would otherwise show only as a connection that fails. */
export function readCertificates(files: TlsFiles, variables: Record<Part, string>): Partial<Record<Part, Buffer>> {
  function refuse(part: Part, problem: string): never {
    throw new Fault('invalid', `${variables[part]} names ${files[part]}, which ${problem}.`);
  }

  function read<T>(part: Part, kind: string, parse: (text: string) => T): { pem?: Buffer; parsed?: T } {
    const file = files[part];
    if (!file) return {};
    try {
      const pem = readFileSync(file);
      return { pem, parsed: parse(pem.toString()) };
    } catch (error) {
      const { syscall, code } = error as NodeJS.ErrnoException;
      return refuse(part, syscall ? `cannot be read (${code})` : `is not ${kind}`);
    }
  }

  const cert = read('cert', 'a certificate in PEM format', (text) => new X509Certificate(text));
  const key = read('key', 'a private key in PEM format with no passphrase', createPrivateKey);
  const ca = read('ca', 'a certificate in PEM format', (text) => new X509Certificate(text));
  if (cert.parsed && key.parsed) {
    const { validFrom, validTo } = cert.parsed;
    if (!cert.parsed.checkPrivateKey(key.parsed)) refuse('key', `is not the key of ${variables.cert}`);
    if (Date.parse(validTo) < Date.now()) refuse('cert', `expired on ${validTo}. Renew it`);
    if (Date.parse(validFrom) > Date.now()) refuse('cert', `is not valid until ${validFrom}. Check the clock`);
  }
  return { cert: cert.pem, key: key.pem, ca: ca.pem };
}
