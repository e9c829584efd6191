import { Fault } from '../../domain/errors.js';
import { isEssential, openFolder } from '../../domain/skills/open-folder.js';
import { within } from '../../domain/skills/paths.js';
import { SKILLS_FOLDER } from '../../domain/skills/read-skill.js';
import type { SkillFiles } from '../../domain/skills/skill.js';
import { findSkills, hashOf, isSkillFile, MOST_OWN_SKILLS, searchOf } from '../../domain/skills/tree.js';
import type { Revision } from '../../integrations/git/provider.js';
import type { SkillRepository } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';
import { listOwnSkills } from '../../store/skills/versions.js';

export interface SkillCommit {
  id: string;
  /** All of the folder's texts. Its other files stay. Null removes the skill. */
  files: SkillFiles | null;
  message: string;
  /** The commit of the version that the person was editing, or null for a new skill. A later change is a conflict. */
  basedOn?: string | null | undefined;
}

/** What an edit writes and removes, by path in the repository. */
export async function changesFor(
  scope: Scope,
  repository: SkillRepository,
  revision: Revision,
  { id, files, basedOn }: SkillCommit,
): Promise<Record<string, string | null>> {
  const present = (await listOwnSkills(scope)).filter(({ removedAt }) => !removedAt);
  const { folders } = findSkills(await revision.list(), searchOf(repository, present));
  const folder = folders.find((each) => each.id === id);
  if (!folder && !files) throw new Fault('not_found', 'The repository has no such skill.');
  if (!folder && folders.length >= MOST_OWN_SKILLS)
    throw new Fault('conflict', `The repository has reached its limit of ${MOST_OWN_SKILLS} skills.`);
  const held = folder ? (await openFolder(folder, revision.read)).files : {};

  if (folder && basedOn !== undefined) {
    const { live, newest } = present.find(({ key }) => key === id) ?? {};
    const { id: last, author } = await revision.lastChange(folder.path);
    // A refused change is in nobody's way. One that was moved or rebased is known by its content.
    const isRecorded = newest?.hash === hashOf(folder);
    const seen = isRecorded ? [newest.commit, ...(newest.status === 'refused' ? [live?.commit ?? null] : [])] : [];
    if (![last, ...seen].includes(basedOn))
      throw new Fault('conflict', `${author} has changed this skill since. Reload, and make your change again.`);
  }

  const path = folder?.path ?? within(repository.folder || SKILLS_FOLDER, id);
  const dropped = (folder?.entries ?? [])
    .filter((entry) => !files || entry.kind === 'link' || entry.path in held || isEssential(entry.path))
    .filter((entry) => files?.[entry.path] === undefined);
  const written = Object.entries(files ?? {}).filter(
    ([file, text]) => held[file] !== text || dropped.some((entry) => isSkillFile(entry.path)),
  );
  return Object.fromEntries([
    ...dropped.map((entry) => [within(path, entry.path), null]),
    ...written.map(([file, text]) => [within(path, file), text]),
  ]);
}
