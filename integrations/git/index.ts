import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Fault } from '../../domain/errors.js';
import type { GitHost, GitSecrets } from '../../domain/skills/repository.js';
import type { Settings } from '../../settings.js';
import { gitFailure } from './failures.js';
import { branchesIn, HOSTS } from './hosts.js';
import { pinAddress } from './pin.js';
import { GIT_LIMITS, type GitProvider } from './provider.js';
import { type Git, revisionAt } from './revision.js';
import { type Run, runGit } from './run-git.js';
import { inScratch, withinSize } from './scratch.js';

export interface Remote {
  organizationId: string;
  host: GitHost;
  url: string | null;
  secrets?: GitSecrets | undefined;
  publicOnly?: boolean;
}

export function embeddedPath({ home }: Settings, organizationId: string): string {
  return join(home, 'repositories', `${organizationId}.git`);
}

async function succeed(settings: Settings, args: string[], run?: Run): Promise<Buffer> {
  const { ok, output, complaint } = await runGit(settings, args, run);
  if (!ok)
    throw gitFailure(
      args.find((arg) => !arg.startsWith('-')),
      complaint,
    );
  return output;
}

const init = (settings: Settings, folder: string): Promise<Buffer> =>
  succeed(settings, ['init', '--bare', '--quiet', '--template=', '--initial-branch=main', folder]);

/** It is moved into place whole, so that a crash leaves no half of one. */
export async function createEmbedded(settings: Settings, organizationId: string): Promise<void> {
  const path = embeddedPath(settings, organizationId);
  if (existsSync(path)) return;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await inScratch(settings.home, async (folder) => {
    await init(settings, folder);
    await rename(folder, path).catch((error: unknown) => (existsSync(path) ? undefined : Promise.reject(error)));
  });
}

function configOf({ host, secrets }: Remote): Record<string, string> {
  const login = host !== 'embedded' && secrets?.token && `${secrets.username ?? HOSTS[host].username}:${secrets.token}`;
  return {
    'protocol.allow': 'never',
    // Never by what the address names, which could be a transport that runs a program.
    'protocol.file.allow': 'always',
    'protocol.http.allow': 'always',
    'protocol.https.allow': 'always',
    // A redirect would take the header along to wherever it leads.
    'http.followRedirects': 'false',
    // Or a silent host would keep Git waiting after the process that times it has been killed.
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': `${GIT_LIMITS.seconds}`,
    'fetch.unpackLimit': '1',
    'maintenance.auto': 'false',
    ...(login && { 'http.extraHeader': `Authorization: Basic ${Buffer.from(login).toString('base64')}` }),
  };
}

export function openProvider(settings: Settings, remote: Remote, signal?: AbortSignal): GitProvider {
  const { host, secrets, publicOnly } = remote;
  const path = embeddedPath(settings, remote.organizationId);
  const url = new URL(remote.url ?? pathToFileURL(path)).href;
  const run = { signal, config: configOf(remote) };

  /** Every use of the remote begins here. */
  async function branches(): ReturnType<GitProvider['branches']> {
    Object.assign(run.config, await pinAddress(settings, url, !publicOnly));
    if (host === 'embedded' && !existsSync(path))
      throw new Fault(
        'conflict',
        "The embedded repository is not in this machine's home. Restore it, or connect a hosted one.",
      );
    const listing = `${await succeed(settings, ['ls-remote', '--symref', url, 'HEAD', 'refs/heads/*'], run)}`;
    const lines = [...listing.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)];
    return {
      heads: new Map(lines.map(([, commit = '', name = '']) => [name, commit])),
      defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1],
    };
  }

  async function head(branch: string): Promise<string | null> {
    const { heads } = await branches();
    if (!heads.has(branch) && heads.size > 0)
      throw new Fault('conflict', `The repository has no branch named ${branch}.`);
    return heads.get(branch) ?? null;
  }

  return {
    head,
    branches,
    open: (branch, work, { depth = GIT_LIMITS.depth, onto = branch } = {}) =>
      inScratch(settings.home, async (folder) => {
        const [here, ref] = [`--git-dir=${folder}`, `refs/heads/${branch}`];
        const git: Git = (args, input) => succeed(settings, [here, ...args], { ...run, input });
        const isEmpty = (await head(branch)) === null;
        await init(settings, folder);
        const fetch = [here, 'fetch', '--quiet', '--no-tags', `--depth=${depth}`, url, `${ref}:${ref}`];
        if (!isEmpty)
          await withinSize(join(folder, 'objects', 'pack'), (full) =>
            succeed(settings, fetch, { ...run, signal: AbortSignal.any([full, ...(signal ? [signal] : [])]) }),
          );
        const at = isEmpty ? null : (await git(['rev-parse', ref])).toString().trim();
        return work(
          revisionAt(git, at, async (commit) => {
            const push = [here, 'push', '--quiet', url, `${commit}:refs/heads/${onto}`];
            const { ok, complaint } = await runGit(settings, push, run);
            if (ok) return true;
            // A reply can be lost after the push has landed.
            const now = (await branches()).heads.get(onto) ?? null;
            if (now === (onto === branch ? at : null)) throw gitFailure('push', complaint);
            return now === commit;
          }),
        );
      }),
    forge() {
      if (host === 'embedded') throw new Fault('invalid', 'The embedded repository has no pull requests or issues.');
      return HOSTS[host].forge({ url, token: secrets?.token, signal, publicOnly });
    },
    pushed(delivery) {
      if (host === 'embedded' || !secrets?.webhookSecret) return null;
      return HOSTS[host].proves(delivery, secrets.webhookSecret) ? branchesIn(HOSTS[host], delivery.body) : null;
    },
  };
}
