import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CommandOptions, spawnProgram } from '../../support/command.js';
import { scratchFolder } from '../../support/deployment.js';
import { images } from './images.js';
import { bwrap, readOnly, SYSTEM } from './machine.js';
import type { Project } from './project.js';

interface Options extends Pick<CommandOptions, 'input'> {
  /** In place of the service's entry point and command. */
  whole?: string[];
  command?: string[];
  env?: Record<string, string>;
  /** Folders of this machine, by where they appear. */
  mounts?: Record<string, string>;
}

/** A service finds by name only those that it shares a network with. */
function hostsOf({ services }: Project, name: string) {
  const host = services[name].network_mode?.replace('service:', '') ?? name;
  const own = Object.keys(services[host]?.networks ?? {});
  const near = Object.keys(services).filter((other) =>
    own.some((network) => network in (services[other].networks ?? {})),
  );
  return `127.0.0.1 localhost ${near.join(' ')}\n`;
}

/**
 * Starts a service's process with its user, environment and volumes, and no other files than its image's. Like a
 * container's, it has process ids of its own and may make no namespace. Unlike one's, its loopback is everybody's.
 */
export function confine(project: Project, name: string, options: Options = {}) {
  const service = project.services[name];
  const image = images[service.image.replace(/:.*/, '')];
  const [uid, gid] = service.user.split(':');
  const etc = scratchFolder('etc-');
  writeFileSync(join(etc, 'hosts'), hostsOf(project, name));
  writeFileSync(join(etc, 'passwd'), image.user ? `${image.user}:x:999:999::/data:/bin/sh\n` : '');
  const env = { PATH: image.path.join(':'), HOME: '/', ...image.env, ...service.environment, ...options.env };
  const command = options.command ?? service.command ?? [];
  const args = [
    ...['--unshare-user', '--uid', uid, '--gid', gid, '--disable-userns', '--unshare-pid', '--unshare-ipc'],
    ...['--die-with-parent', ...SYSTEM, '--ro-bind', etc, '/etc-files', ...readOnly('/etc/ld.so.cache')],
    ...['hosts', 'passwd'].flatMap((file) => ['--symlink', `/etc-files/${file}`, `/etc/${file}`]),
    ...service.tmpfs.flatMap((path) => ['--tmpfs', path.replace(/:.*/, '')]),
    ...image.mounts,
    ...service.volumes.flatMap(({ type, source, target, read_only }) => [
      read_only ? '--ro-bind' : '--bind',
      type === 'volume' ? project.volume(source) : source,
      target,
    ]),
    ...Object.entries(options.mounts ?? {}).flatMap(([target, source]) => ['--ro-bind', source, target]),
    ...(service.read_only ? ['--remount-ro', '/'] : []),
    ...['--chdir', image.cwd ?? '/', '--clearenv', ...Object.entries(env).flatMap((pair) => ['--setenv', ...pair])],
    ...(options.whole ?? [...(service.entrypoint ?? image.entrypoint ?? []), ...command]),
  ];
  const started = spawnProgram(bwrap, args as string[], { input: options.input });
  const childOf = (pid: number) => Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'), 10);
  let ended = false;
  void started.exited.then(() => {
    ended = true;
  });
  return {
    ...started,
    name,
    ended: () => ended,
    /** Signals the process under the sandbox's own init, as Docker's init would. */
    stop() {
      if (!ended) process.kill(childOf(childOf(started.pid)), service.stop_signal ?? 'SIGTERM');
      return started.exited;
    },
  };
}
