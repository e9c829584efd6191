import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../settings.js';
import { scratchFolder } from '../../support/deployment.js';
import { tools } from './machine.js';

export type Project = ReturnType<typeof readProject>;

/** docker-compose.yml as Docker Compose itself resolves it, beside these files. */
export function readProject(files: Record<string, string> = {}) {
  const folder = scratchFolder('project-');
  for (const name of ['docker-compose.yml', 'Dockerfile', 'deploy'])
    cpSync(join(packageRoot, name), join(folder, name), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const args = ['--profile', 'commands', 'config', '--format', 'json'];
  const options = { cwd: folder, env: { HOME: folder }, encoding: 'utf8', stdio: 'pipe' } as const;
  const { services, networks } = JSON.parse(execFileSync(join(tools, 'docker-compose'), args, options));
  return {
    folder,
    services,
    networks,
    /** The folder that stands for a named volume. */
    volume(name: string) {
      mkdirSync(join(folder, 'volumes', name), { recursive: true });
      return join(folder, 'volumes', name);
    },
  };
}
