import { echoesOf, wordsToEcho } from '../../domain/redaction/vault.js';
import { hashOf } from '../blobs.js';
import type { Reader, Scope } from '../scope.js';
import { loadVault } from './vaults.js';

// A password is known only by what stands around it. Once it is restored in a story, that is gone, and the next run to
// read the story has a vault of its own.

/** Remembers which of a run's masked words its work repeats. */
export async function recordEchoes(scope: Scope, revisionId: string, work: string): Promise<void> {
  const { db, organizationId } = scope;
  const written = new Set(wordsToEcho(work));
  const repeated = echoesOf(await loadVault(scope, revisionId)).filter(([word]) => written.has(word));
  const data = repeated.map(([word, label]) => ({ organizationId, hash: hashOf(word), label }));
  // In one order, or two runs that repeat the same words could deadlock.
  data.sort((a, b) => (a.hash < b.hash ? -1 : 1));
  if (data.length > 0) await db.echo.createMany({ data, skipDuplicates: true });
}

/** The entries that a run's vault begins with: those remembered words that its prompt has, and no others. */
export async function recallEchoes({ db, organizationId }: Reader, prompt: string): Promise<[string, string][]> {
  const words = new Map([...new Set(wordsToEcho(prompt))].map((word) => [hashOf(word), word]));
  const known = await db.$queryRaw<{ hash: string; label: string; number: number }[]>`
    SELECT hash, label, (row_number() OVER (PARTITION BY label ORDER BY hash))::int AS number FROM "Echo"
    WHERE "organizationId" = ${organizationId}::uuid AND hash = ANY(${[...words.keys()]}::text[])`;
  return known.map(({ hash, label, number }): [string, string] => [`[${label}_${number}]`, words.get(hash) as string]);
}
