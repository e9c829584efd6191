import { existsSync, readdirSync } from 'node:fs';
import { cp, mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Fault } from '../../domain/errors.js';
import type { Settings } from '../../settings.js';
import { gitFailure } from './failures.js';
import { embeddedPath } from './index.js';
import { runGit } from './run-git.js';
import { inScratch } from './scratch.js';

function embeddedFolder(settings: Settings): string {
  return dirname(embeddedPath(settings, 'any'));
}

function repositoriesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.git')) : [];
}

/** Every organization's embedded repository. A clone is whole even while somebody pushes, and a copy of files is not. */
export async function copyEmbedded(settings: Settings, into: string): Promise<void> {
  const folder = embeddedFolder(settings);
  for (const name of repositoriesIn(folder)) {
    const clone = ['clone', '--bare', '--no-local', '--quiet', '--template=', join(folder, name), join(into, name)];
    const { ok, complaint } = await runGit(settings, clone);
    if (!ok) throw gitFailure('clone', complaint);
  }
}

/** Each is checked, and moved into place whole. One that the home has already stays, since it may have later commits. */
export async function restoreEmbedded(settings: Settings, from: string): Promise<void> {
  const folder = embeddedFolder(settings);
  for (const name of repositoriesIn(from).filter((each) => !existsSync(join(folder, each))))
    await inScratch(settings.home, async (copy) => {
      await cp(join(from, name), copy, { recursive: true });
      // Git knows a repository by these, and object storage keeps no empty folder.
      for (const needed of ['refs', 'objects']) await mkdir(join(copy, needed), { recursive: true });
      // A full check also fails on an oddly formed commit that somebody once pushed, which must not stop a restore.
      if (!(await runGit(settings, [`--git-dir=${copy}`, 'fsck', '--connectivity-only', '--no-dangling'])).ok)
        throw new Fault('invalid', `The backup is damaged, so nothing was restored. The repository ${name} is broken.`);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await rename(copy, join(folder, name));
    });
}
