import { isDeepStrictEqual } from 'node:util';
import type { EmployeeConfig } from '../employee/config.js';
import { type Pack, readPack } from '../employee/pack.js';
import { skillsOf } from '../skills/match.js';
import { SKILLS_FOLDER } from '../skills/read-skill.js';
import type { Skill } from '../skills/skill.js';
import type { Suite } from './case.js';
import { filesUnder, inputsOf, readEvalPack, readSkillTests } from './read-cases.js';
import { partsOf, type Trial, testOf } from './trial.js';

type Files = Record<string, string>;

/** A case with its input, before it is given a configuration. */
export type Entry = Pick<Trial, 'id' | 'title' | 'origin' | 'test' | 'skip'>;

interface Entries {
  entries: Entry[];
  retired: Suite['retired'];
}

function entriesOf({ cases, retired }: Suite, pack: Pack = {}): Entries {
  const entries = cases.map((each): Entry => {
    const title = each.title ?? ('task' in each ? each.task.title : each.id);
    return { id: each.id, title, origin: 'own', test: testOf(each, (name) => inputsOf(pack, name)) };
  });
  return { entries, retired };
}

/**
 * A case that the change edits or deletes is run as it was too. Only the change that retires it is let off, so a reason
 * that was written once does not cover a later edit.
 */
function withEarlier(now: Entries, was?: Entries): Entry[] {
  const gone = (was?.entries ?? []).filter(
    ({ id, test }) => !now.entries.some((each) => each.id === id && isDeepStrictEqual(each.test, test)),
  );
  const reasonFor = (id: string): string | false =>
    Object.hasOwn(now.retired, id) && now.retired[id] !== was?.retired[id] && `Retired: ${now.retired[id]}`;
  return [
    ...now.entries,
    ...gone.map((entry): Entry => {
      const skip = reasonFor(entry.id);
      return skip ? { ...entry, origin: 'retired', skip } : { ...entry, origin: 'earlier' };
    }),
  ];
}

export function trialsOf(entries: Entry[], config: EmployeeConfig): Trial[] {
  return entries.flatMap((entry) => partsOf(entry.test).map((part) => ({ ...entry, part, config })));
}

/** A skill is tested alone, so that its tests say the same whoever is given it. */
const HOST = { 'charter.md': 'You work on the tasks of a team.', 'employee.yaml': 'name: Colleague' };

/** Each test expects its skill to be used, unless it says otherwise. */
function goldenEntries(id: string, files: Files, folder: string): Entries {
  const { cases, retired } = readSkillTests(files, folder);
  const using = cases.map(({ expect, ...each }) => ({
    ...each,
    expect: expect.withoutSkills?.includes(id)
      ? expect
      : { ...expect, skills: [...new Set([id, ...(expect.skills ?? [])])] },
  }));
  return entriesOf({ cases: using, retired });
}

/** `earlier` are the files of the version in use. */
export function skillTrials(skill: Skill, files: Files, earlier?: Files, folder = ''): Trial[] {
  const [now, was] = [files, earlier].map((each) => each && goldenEntries(skill.id, each, folder));
  return trialsOf(withEarlier(now as Entries, was), { ...readPack(HOST), skills: [skill] });
}

/** The golden tests of the skills in an employee's own folder that are switched on. */
export function folderSkillTrials(pack: Pack, earlier?: Pack, wanted: (skill: Skill) => boolean = () => true): Trial[] {
  return skillsOf(readPack(pack))
    .filter(wanted)
    .flatMap((skill) => {
      const folder = `${SKILLS_FOLDER}/${skill.id}`;
      return skillTrials(skill, filesUnder(pack, folder), earlier && filesUnder(earlier, folder), `${folder}/`).map(
        (trial) => ({ ...trial, id: `${skill.id}/${trial.id}` }),
      );
    });
}

export function packEntries(pack: Pack, earlier?: Pack): Entry[] {
  const [now, was] = [pack, earlier].map((each) => each && entriesOf(readEvalPack(each), each));
  return withEarlier(now as Entries, was);
}
