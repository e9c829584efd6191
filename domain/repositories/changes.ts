import { z } from 'zod';
import { Fault } from '../errors.js';
import { isPlainPath } from '../skills/paths.js';
import { branchName } from '../skills/repository.js';

export const WRITE_LIMITS = { files: 50, fileBytes: 200_000, editedBytes: 1_000_000 };

/** Employees write to these branches and to no other. */
export const BRANCH_PREFIX = 'cadre/';

/** A host runs or obeys these as soon as they are pushed, with the repository's secrets and before any review. */
const RUN_BY_THE_HOST =
  /^\.(github|gitea|forgejo)\/(workflows|actions)(\/|$)|^\.(gitlab\/ci|circleci|buildkite|woodpecker|azuredevops|azure-pipelines|pipelines)(\/|$)|(^|\/)(\.gitlab-ci\.ya?ml|\.?azure-pipelines[^/]*\.ya?ml|\.(drone|travis|woodpecker)\.ya?ml|Jenkinsfile|CODEOWNERS|\.gitmodules|\.lfsconfig)$/i;

export const workBranch = branchName.refine(
  (name) => name.startsWith(BRANCH_PREFIX),
  `must begin with ${BRANCH_PREFIX}, as every branch that an employee writes to does`,
);

const path = z
  .string()
  .refine(
    (given) => isPlainPath(given) && !/[\p{Cf}\p{Cs}]/u.test(given),
    'must be a path inside the repository, such as src/cart.ts',
  )
  .refine(
    (given) => !RUN_BY_THE_HOST.test(given),
    "is a file of the host's pipelines or rules, which only people change",
  );

const text = z
  .string()
  .refine((given) => !given.includes('\0'), 'must be plain text')
  .refine((given) => new TextEncoder().encode(given).length <= WRITE_LIMITS.fileBytes, 'is over the limit of 200 kB');

const fileChange = z
  .strictObject({
    path,
    content: text.optional().describe('The whole text of a new or rewritten file'),
    find: text.min(1).optional().describe('To edit a file: a passage that occurs in it exactly once'),
    replace: text.optional().describe('What takes the place of that passage'),
    remove: z.boolean().optional().describe('True deletes the file'),
  })
  .refine(
    ({ content, find, replace, remove }) =>
      (find === undefined) === (replace === undefined) &&
      [content !== undefined, find !== undefined, remove].filter(Boolean).length === 1,
    'must have content, or find with replace, or remove',
  );

export type FileChange = z.infer<typeof fileChange>;

export const fileChanges = z.array(fileChange).min(1).max(WRITE_LIMITS.files);

/** A name that the same key always gives, so that a retry meets the branch that it made. */
export function branchFor(title: string, key: string): string {
  const words =
    title
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return `${BRANCH_PREFIX}${[words.join('-').slice(0, 40).replace(/-$/, ''), key.slice(-8)].filter(Boolean).join('-')}`;
}

const refuse = (message: string): never => {
  throw new Fault('invalid', message);
};

/** Git would silently put a file in the place of a folder, a link or a submodule. */
export function checkPlaces(changes: FileChange[], tree: { path: string; kind: string }[]): void {
  for (const { path } of changes) {
    const other = [...tree, ...changes].find(
      (each) => each.path.startsWith(`${path}/`) || path.startsWith(`${each.path}/`),
    );
    if (other) refuse(`${path} cannot be a file while ${other.path} is one.`);
    if (tree.some((each) => each.path === path && each.kind !== 'file'))
      refuse(`${path} is a link or a submodule, which only people change.`);
  }
}

/** The files' new texts, with null for one that goes. `present` has every changed file that exists. */
export function applyChanges(changes: FileChange[], present: Map<string, string>): Map<string, string | null> {
  const after = new Map<string, string | null>();
  for (const { path, content, find, replace = '' } of changes) {
    const before = after.has(path) ? after.get(path) : present.get(path);
    if (content !== undefined) after.set(path, content);
    else if (typeof before !== 'string') refuse(`The branch has no file ${path}.`);
    else if (find === undefined) after.set(path, null);
    else {
      const inKind = (passage: string): string =>
        before.includes('\r\n') ? passage.replace(/\r?\n/g, '\r\n') : passage;
      const passage = before.includes(find) ? find : inKind(find);
      const at = before.indexOf(passage);
      if (at < 0) refuse(`${path} does not hold the passage to replace. It may have changed meanwhile.`);
      if (before.includes(passage, at + 1))
        refuse(`${path} holds the passage to replace more than once. Give more of it.`);
      after.set(path, before.slice(0, at) + inKind(replace) + before.slice(at + passage.length));
    }
  }
  return after;
}
