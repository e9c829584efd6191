import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findTemporalBinary } from '../../../cli/servers/temporal-binary.js';
import { readSettings } from '../../../settings.js';
import { scratchFolder } from '../../support/deployment.js';
import { last } from './dockerfile.js';
import { busybox, nodeFolder, postgresFolder, readOnly, realTemporal, stageFolder, tools } from './machine.js';

export interface Image {
  mounts: string[];
  path: string[];
  /** The name of user 999, where the image has one. */
  user?: string;
  cwd?: string;
  env?: Record<string, string>;
  entrypoint?: string[];
}

export const temporalCli = realpathSync(await findTemporalBinary(readSettings()));

const applets = join(scratchFolder(), 'bin');
mkdirSync(applets);
execFileSync(busybox, ['--install', '-s', applets]);
symlinkSync(temporalCli, join(applets, 'temporal'));

/** The shell and its tools are BusyBox's, and there are no others. */
function alpine(programs: string | undefined, more: Partial<Image> = {}): Image {
  const path = programs ? [applets, programs] : [applets];
  return { mounts: readOnly(temporalCli, ...path), path, ...more };
}

const DEBIAN = ['/usr/local/bin', '/usr/bin', '/bin'];

/** What stands for each image of docker-compose.yml, by its name without the tag. */
export const images: Record<string, Image> = {
  cadre: {
    mounts: [
      ...['--ro-bind', join(stageFolder(), 'app'), '/app', '--ro-bind', join(stageFolder(), 'local-bin'), DEBIAN[0]],
      ...readOnly(dirname(nodeFolder)),
    ],
    path: [...DEBIAN.slice(0, 1), nodeFolder, ...DEBIAN.slice(1)],
    user: 'cadre',
    cwd: last('WORKDIR'),
    env: Object.fromEntries(
      last('ENV')
        .split(' ')
        .map((pair) => pair.split('=')),
    ),
    entrypoint: JSON.parse(last('ENTRYPOINT')),
  },
  'pgvector/pgvector': {
    mounts: readOnly(dirname(postgresFolder)),
    path: [postgresFolder, ...DEBIAN],
    user: 'postgres',
  },
  caddy: alpine(tools),
  'temporalio/admin-tools': alpine(realTemporal),
  'temporalio/server': alpine(realTemporal),
  'temporalio/ui': alpine(realTemporal, {
    cwd: '/home/ui-server',
    entrypoint: ['ui-server', '--env', 'docker', 'start'],
  }),
};
