import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { packageRoot } from '../../settings.js';

/** Files, processes, the environment and time are always closed off. The rest depends on the machine. */
export interface SandboxLevel {
  level: 'full' | 'partial';
  lacks: ('network' | 'memory')[];
}

export interface Sandbox extends SandboxLevel {
  /** Starts Node inside it. Closing descriptor 3 kills it, and so does this process's death. */
  spawnNode(args: string[]): ChildProcess;
}

/** The first that works gives the child a network of its own, with nothing on it. */
const NETWORK_JAILS = [
  ['unshare', '--map-root-user', '--net'],
  ['unshare', '--net'],
  ['bwrap', '--unshare-net', '--die-with-parent', '--ro-bind', '/', '/', '--dev', '/dev'],
];

/** A parser that hangs cannot notice that its parent has gone, so a shell watches for it. `-d` also caps Buffers. */
const KEEPER = `
  ulimit -c 0; ulimit -d ${ATTACHMENT_LIMITS.parserBytes / 1024}
  exec 4<&0
  "$@" <&4 3<&- 4<&- & child=$!
  { read -r _ <&3; kill -9 $child; } >/dev/null 2>&1 & watcher=$!
  wait $child; status=$?
  kill -9 $watcher; wait
  exit $status`;

const REFUSED_MEMORY = 7;
const PROBE = `try { Buffer.allocUnsafeSlow(${ATTACHMENT_LIMITS.parserBytes}) } catch { process.exit(${REFUSED_MEMORY}) }`;

/** The child may read Cadre's code and its libraries, wherever the package manager put them, and nothing else. */
function nodeFlags(): string[] {
  const libraries = createRequire(import.meta.url)
    .resolve('papaparse')
    .replace(/(?<=\/node_modules)\/.*/, '');
  const own = packageRoot.startsWith(`${libraries}/`) ? [] : ['dist', 'package.json'];
  return [
    process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
    ...[libraries, ...own.map((name) => join(packageRoot, name))].map((path) => `--allow-fs-read=${path}`),
    '--no-warnings',
  ];
}

function spawnIn(jail: string[], programFolders: string[], args: string[]): ChildProcess {
  const command = [...jail, '/usr/bin/env', '-i', process.execPath, ...nodeFlags(), ...args];
  return spawn('/bin/sh', ['-c', KEEPER, 'cadre-parser', ...command], {
    cwd: '/',
    env: { PATH: programFolders.join(':') },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
}

/** Tries each way in turn: a program may be installed, and yet be forbidden by a container or the kernel. */
async function probe(programFolders: string[]): Promise<Sandbox> {
  for (const jail of [...NETWORK_JAILS, []]) {
    const spawnNode = (args: string[]): ChildProcess => spawnIn(jail, programFolders, args);
    const [code] = await once(spawnNode(['-e', PROBE]), 'close');
    if (code !== 0 && code !== REFUSED_MEMORY && jail.length > 0) continue;
    const lacks: SandboxLevel['lacks'] = [];
    // From Node 25, the permission flag denies the network too.
    if (jail.length === 0 && !process.allowedNodeEnvironmentFlags.has('--allow-net')) lacks.push('network');
    if (code !== REFUSED_MEMORY) lacks.push('memory');
    return { level: lacks.length > 0 ? 'partial' : 'full', lacks, spawnNode };
  }
  throw new Error('The last way is always taken');
}

let found: Promise<Sandbox> | undefined;

/** The strongest sandbox that this machine offers. */
export function findSandbox(programFolders: string[]): Promise<Sandbox> {
  found ??= probe(programFolders).catch((error: unknown) => {
    found = undefined;
    throw error;
  });
  return found;
}
