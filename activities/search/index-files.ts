import { setImmediate } from 'node:timers/promises';
import { Fault } from '../../domain/errors.js';
import { admit, isCitable, LARGEST_FILE_BYTES, RULES_VERSION, refuseByName } from '../../domain/search/admit.js';
import { ignoredBy, isRuleFile } from '../../domain/search/ignored.js';
import type { TreeEntry } from '../../domain/skills/tree.js';
import { openProvider } from '../../integrations/git/index.js';
import type { Revision } from '../../integrations/git/provider.js';
import type { Settings } from '../../settings.js';
import type { Repository } from '../../store/generated/client.js';
import { findTeamRepository, remoteOf } from '../../store/repositories/repositories.js';
import type { Scope } from '../../store/scope.js';
import {
  beginPass,
  endPass,
  findIndex,
  noteProblem,
  type ReadFile,
  replaceFiles,
} from '../../store/search/code-files.js';

const BATCH = { files: 250, bytes: 1_000_000 };

function batchesOf<Item extends { size?: number }>(items: Item[]): Item[][] {
  const batches: Item[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    if (bytes > BATCH.bytes || batches.at(-1)?.length === BATCH.files) {
      batches.push([]);
      bytes = 0;
    }
    bytes += item.size ?? 0;
    batches.at(-1)?.push(item);
  }
  return batches;
}

async function readIgnored(revision: Revision, entries: TreeEntry[]): Promise<(path: string) => boolean> {
  const ruleFiles = entries.filter(({ path, kind }) => kind === 'file' && isRuleFile(path));
  if (ruleFiles.reduce((sum, { size }) => sum + size, 0) > LARGEST_FILE_BYTES)
    throw new Fault('conflict', "The repository's ignore files come to more than 500 kB.");
  const contents = await revision.read(ruleFiles);
  return ignoredBy(ruleFiles.map(({ path }, at) => ({ path, text: new TextDecoder().decode(contents[at]) })));
}

/** Compares content and not history, so a force push, or another branch, is a push like any other. */
async function bringUpTo(scope: Scope, repository: Repository, revision: Revision): Promise<void> {
  const tree = new Map((await revision.list()).flatMap((each) => (isCitable(each.path) ? [[each.path, each]] : [])));
  const isIgnored = await readIgnored(revision, [...tree.values()]);
  const known = new Map((await beginPass(scope, repository, RULES_VERSION)).map((file) => [file.path, file]));

  const unread: (ReadFile & { size?: number })[] = [];
  const changed: TreeEntry[] = [];
  for (const [at, entry] of [...tree.values()].entries()) {
    const [was, leftOut] = [known.get(entry.path), refuseByName(entry, isIgnored)];
    if (!leftOut && was?.object !== entry.object) changed.push(entry);
    if (leftOut && (was?.object || was?.leftOut !== leftOut))
      unread.push({ path: entry.path, object: '', leftOut, chunks: [] });
    if (at % BATCH.files === 0) await setImmediate();
  }

  // What must go, goes first.
  const gone = [...known.keys()].filter((path) => !tree.has(path));
  while (gone.length > 0) await replaceFiles(scope, repository.id, [], gone.splice(0, BATCH.files));
  for (const batch of batchesOf(unread)) await replaceFiles(scope, repository.id, batch);
  for (const batch of batchesOf(changed)) {
    const contents = await revision.read(batch);
    const files: ReadFile[] = [];
    for (const [at, { path, object }] of batch.entries()) {
      files.push({ path, object, ...admit(path, contents[at] as Uint8Array) });
      await setImmediate(); // The heartbeat shares this thread.
    }
    await replaceFiles(scope, repository.id, files);
  }
  await endPass(scope, repository, revision.head ?? '');
}

/**
 * True if there was a new commit. A repository that cannot be read is a result: its index stays, its card says why, and
 * a later poll tries again.
 */
export async function indexFiles(scope: Scope, settings: Settings, id: string, signal: AbortSignal): Promise<boolean> {
  const repository = await findTeamRepository(scope, id);
  if (!repository) return false;
  const git = openProvider(settings, await remoteOf(scope, repository), signal);
  try {
    const [head, index] = await Promise.all([git.head(repository.branch), findIndex(scope, id)]);
    const isBehind = index?.head !== (head ?? '') || index.rules !== RULES_VERSION;
    if (isBehind) await git.open(repository.branch, (revision) => bringUpTo(scope, repository, revision), { depth: 1 });
    else if (index.problem) await noteProblem(scope, repository, null);
    return isBehind;
  } catch (error) {
    if (!(await findTeamRepository(scope, id))) return false; // It was disconnected meanwhile.
    if (!(error instanceof Fault)) throw error;
    await noteProblem(scope, repository, error);
    return false;
  }
}
