import { secretWordsIn } from '../../domain/memory/secrets.js';
import { wordsToEcho } from '../../domain/redaction/vault.js';
import { hashOf } from '../blobs.js';
import type { Reader } from '../scope.js';

/** Has every later run mask the secrets of `sources` that memory keeps, even where it keeps them without their label. */
export async function echoSecrets(
  { db, organizationId }: Reader,
  sources: (string | null | undefined)[],
  kept: string[],
): Promise<void> {
  const secrets = secretWordsIn(sources.join('\n'));
  const repeated = new Set(wordsToEcho(kept.join('\n')).filter((word) => secrets.has(word)));
  // In one order, as a run records its own, or the two could deadlock.
  const data = [...repeated]
    .map(hashOf)
    .sort()
    .map((hash) => ({ organizationId, hash, label: 'SECRET' }));
  if (data.length > 0) await db.echo.createMany({ data, skipDuplicates: true });
}
