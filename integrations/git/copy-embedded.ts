import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Settings } from '../../settings.js';
import { gitFailure } from './failures.js';
import { embeddedPath } from './index.js';
import { runGit } from './run-git.js';

export function embeddedFolder(settings: Settings): string {
  return dirname(embeddedPath(settings, 'any'));
}

/** Every organization's embedded repository. A clone is whole even while somebody pushes, and a copy of files is not. */
export async function copyEmbedded(settings: Settings, into: string): Promise<void> {
  const folder = embeddedFolder(settings);
  for (const name of existsSync(folder) ? readdirSync(folder).filter((each) => each.endsWith('.git')) : []) {
    const clone = ['clone', '--bare', '--no-local', '--quiet', '--template=', join(folder, name), join(into, name)];
    const { ok, complaint } = await runGit(settings, clone);
    if (!ok) throw gitFailure('clone', complaint);
  }
}
