import type { EmployeeConfig } from '../../domain/employee/config.js';
import { type Pack, readPack, validatePack } from '../../domain/employee/pack.js';
import type { Skill } from '../../domain/skills/skill.js';
import { describeUnmet } from '../../domain/skills/sources.js';
import { listConnections } from '../connections.js';
import { refuseIfLocked } from '../plans/entitlements.js';
import type { Reader } from '../scope.js';
import { listLayers } from './library.js';

/**
 * The employee's configuration, with the library's skills that it names. The organization's own skill takes the place
 * of the folder's or a public one, except for a managed employee, which the organization may not reconfigure.
 * `overrides` are drafts to try, which take the place of any.
 */
export async function configInForce(
  reader: Reader,
  { config, managed }: { config: EmployeeConfig; managed?: boolean },
  overrides: Skill[] = [],
): Promise<EmployeeConfig> {
  const ids = [...new Set([...config.skills.map(({ id }) => id), ...(config.employee.skills ?? [])])];
  if (ids.length === 0) return config;
  const library = await listLayers(reader);
  const skills = ids.flatMap((id): Skill | Skill[] => {
    const entries = library.filter((entry) => entry.id === id);
    const open = entries.filter(({ locked }) => !locked);
    const own = open.find(({ origin }) => origin === 'own')?.skill;
    const given = config.skills.find((skill) => skill.id === id) ?? open.find(({ origin }) => origin !== 'own')?.skill;
    const skill = overrides.find((each) => each.id === id) ?? (managed ? (given ?? own) : (own ?? given));
    return skill ?? entries.slice(-1).map((entry) => ({ ...entry.skill, withheld: entry.locked ?? undefined }));
  });
  const connections = skills.some(({ sources }) => sources.length > 0) ? await listConnections(reader) : [];
  return {
    ...config,
    skills: skills.map((skill) => {
      const withheld = skill.withheld ?? describeUnmet(skill, connections);
      return withheld ? { ...skill, withheld } : skill;
    }),
  };
}

/** A skill that was on before may stay on, so that its removal or a downgrade blocks no other change. */
export async function validateAgainstLibrary(reader: Reader, pack: Pack, before?: Pack): Promise<EmployeeConfig> {
  const config = validatePack(pack);
  const outside = (config.employee.skills ?? []).filter((id) => !config.skills.some((skill) => skill.id === id));
  if (outside.length === 0) return config;
  const kept = (before && readPack(before).employee.skills) ?? [];
  const library = await listLayers(reader);
  for (const id of outside.filter((each) => !kept.includes(each))) {
    const entries = library.filter((entry) => entry.id === id);
    if (entries.every(({ locked }) => locked)) refuseIfLocked(entries[0]?.locked);
  }
  return validatePack(pack, [...kept, ...library.map(({ id }) => id)]);
}
