// Follows the Dockerfile in a folder for each stage. It leaves out the one step that installs Debian's packages.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import ignore from 'ignore';
import { packageRoot } from '../../../settings.js';
import { instructions } from './dockerfile.js';
import { bwrap, nodeFolder, readOnly, SYSTEM, stageFolder } from './machine.js';

// Docker's patterns start at the top, and Git's only after a slash.
const ignored = ignore().add(readFileSync(join(packageRoot, '.dockerignore'), 'utf8').replace(/^(?=.)/gm, '/'));
let [root, cwd] = ['', '/'];

function copy(words: string[]) {
  const stage = /^--from=(.+)/.exec(words[0])?.[1];
  const target = words.at(-1) as string;
  for (const source of words.slice(stage ? 1 : 0, -1)) {
    const to = join(root, resolve(cwd, target), target.endsWith('/') ? source : '');
    mkdirSync(dirname(to), { recursive: true });
    const filter = (path: string) => path === packageRoot || !ignored.ignores(relative(packageRoot, path));
    if (stage) execFileSync('cp', ['-alT', join(stageFolder(stage), source), to]);
    else cpSync(join(packageRoot, source), to, { recursive: true, filter });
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
