import { readFileSync, statSync } from 'node:fs';
import { type Keyring, parseKeyring } from '../../domain/keyring.js';

function keeps(next: Keyring, known: Keyring): boolean {
  return (
    next.full === known.full &&
    known.versions.every(
      (version) => next.mac('key-check', '', version).mac === known.mac('key-check', '', version).mac,
    )
  );
}

/** A keyring that takes up keys as they are added to its file, so that a running process outlives a rotation. */
export function followKeyring(file: string, first: Keyring): Keyring {
  let known = first;
  let seen = '';

  function current(): Keyring {
    try {
      const { ino, size, mtimeMs } = statSync(file);
      const stamp = `${ino}/${size}/${mtimeMs}`;
      if (stamp === seen) return known;
      const next = parseKeyring(readFileSync(file, 'utf8'));
      seen = stamp;
      if (keeps(next, known)) known = next;
    } catch {
      // A file that is gone or damaged takes no key from a running process. The next start reports it.
    }
    return known;
  }

  return {
    get versions(): number[] {
      return current().versions;
    },
    full: first.full,
    sealForWorkers: (...given) => current().sealForWorkers(...given),
    openAsWorker: (...given) => current().openAsWorker(...given),
    seal: (...given) => current().seal(...given),
    open: (...given) => current().open(...given),
    mac: (...given) => current().mac(...given),
  };
}
