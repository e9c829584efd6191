import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Teams } from './teams.js';
import { until } from './until.js';

const GOLDEN = 'Write for the customer.';

/** The tests of the built-in skill, whose place an own version takes. */
export const RETIRED = { 'solution-in-disguise': 'Ours differs.', 'not-for-releases': 'Ours differs.' };

/** Takes the place of the Product Owner's own. Its golden test fails unless the instructions hold `GOLDEN`. */
export function skillFiles(rule: string, { version = '2.0.0', golden = GOLDEN, more = '' } = {}) {
  return {
    'SKILL.md': `---\nname: Write a spec\nversion: ${version}\ndescription: Turns a request into a spec.\ninputs: [spec]\nactions: [spec]\n${more}---\n\n${golden}\n${rule}\n`,
    'evals.yaml': `cases:\n  - id: for-the-customer\n    task: { type: spec, title: Add an export }\n    expect:\n      prompt: { has: [${GOLDEN}] }\nretired: ${JSON.stringify(RETIRED)}\n`,
  };
}

export type Files = Record<string, string | Uint8Array | { link: string } | null>;

export const inFolder = (files: Files, folder = 'skills/write-spec'): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export function writeFiles(root: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    rmSync(path, { recursive: true, force: true });
    if (content === null) continue;
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === 'object' && 'link' in content) symlinkSync(content.link, path);
    else writeFileSync(path, content);
  }
  return root;
}

export const GIT_ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_TERMINAL_PROMPT: '0',
};

/** A person's clone, in an empty folder. */
export async function cloneInto(folder: string, url: string) {
  const identity = ['-c', 'user.name=Grace Hopper', '-c', 'user.email=grace@example.com'];
  const git = async (...args: string[]) =>
    (await promisify(execFile)('git', [...identity, ...args], { cwd: folder, env: GIT_ENV })).stdout.trim();
  await git('clone', '--quiet', url, '.');
  await git('symbolic-ref', 'HEAD', 'refs/heads/main');
  return {
    git,
    /** Gives the commit. */
    async push(files: Files, message = 'Change a skill') {
      writeFiles(folder, files);
      await git('add', '--all');
      await git('commit', '--quiet', '--allow-empty', '-m', message);
      await git('push', '--quiet', '--force', 'origin', 'HEAD:main');
      return git('rev-parse', 'HEAD');
    },
  };
}

/** Waits until that commit has been read and its skills have been tested. */
export function syncedTo(teams: Pick<Teams, 'ask'>, commit: string) {
  return until(async () => {
    const repository = await teams.ask('GET /skill-repository');
    const isTesting = repository.skills.some(({ newest }) => newest.status === 'testing');
    return repository.head === commit && repository.checkedAt && !isTesting && repository;
  });
}

/** Has the Product Owner write a spec, and gives what the model was told and what the receipt says of that. */
export async function nextRun(teams: Teams, fields = {}) {
  const { trace } = await teams.held(await teams.assign(fields));
  return {
    prompt: teams.model.requests.at(-1)?.text,
    trace,
    skill: trace.skills.find(({ id }) => id === 'write-spec'),
  };
}
