// Follows the Dockerfile in a folder for each stage. It leaves out the one step that installs Debian's packages.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { packageRoot } from '../../../settings.js';
import { instructions, isInContext } from './dockerfile.js';
import { bwrap, nodeFolder, readOnly, SYSTEM, stageFolder } from './machine.js';

process.umask(0o022); // A RUN step's.
let [root, cwd] = ['', '/'];

/** As from a clone that was made with umask 077. */
function copyFromContext(source: string, target: string) {
  const copies: string[] = [];
  function filter(from: string, to: string) {
    const wanted = from === packageRoot || isInContext(relative(packageRoot, from));
    if (wanted) copies.push(to);
    return wanted;
  }
  cpSync(join(packageRoot, source), target, { recursive: true, filter });
  for (const path of copies) chmodSync(path, statSync(path).mode & 0o700);
}

function copy(words: string[]) {
  const stage = /^--from=(.+)/.exec(words[0])?.[1];
  const target = words.at(-1) as string;
  for (const source of words.slice(stage ? 1 : 0, -1)) {
    const to = join(root, resolve(cwd, target), target.endsWith('/') ? source : '');
    mkdirSync(dirname(to), { recursive: true });
    if (stage) execFileSync('cp', ['-alT', join(stageFolder(stage), source), to]);
    else copyFromContext(source, to);
  }
}

function run(command: string) {
  mkdirSync(join(root, 'local-bin'), { recursive: true });
  const mounts = [
    ...['--bind', root, '/', ...SYSTEM, '--bind', join(root, 'local-bin'), '/usr/local/bin', '--tmpfs', '/tmp'],
    // npm's own settings and cache.
    ...[...readOnly('/etc', '/run'), '--bind', homedir(), homedir(), ...readOnly(dirname(nodeFolder))],
  ];
  const user = ['--unshare-user', '--uid', '999', '--gid', '999'];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_config_.*prefix$/.test(name)));
  execFileSync(bwrap, [...user, ...mounts, '--chdir', cwd, 'sh', '-c', command], {
    stdio: 'inherit',
    env: { ...env, PATH: `${nodeFolder}:/usr/bin:/bin` },
  });
}

for (const { verb, rest } of instructions) {
  const skipped = rest.startsWith('apt-get');
  console.log(`${skipped ? 'Not run: ' : ''}${verb} ${rest.replace(/\s+/g, ' ')}`);
  if (verb === 'FROM') [root, cwd] = [stageFolder(/ AS (.+)/.exec(rest)?.[1]), '/'];
  if (verb === 'WORKDIR') cwd = rest;
  mkdirSync(join(root, cwd), { recursive: true });
  if (verb === 'COPY') copy(rest.split(/\s+/));
  if (verb === 'RUN' && !skipped) run(rest);
}
