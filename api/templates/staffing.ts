import { readPack } from '../../domain/employee/pack.js';
import { GENERALIST } from '../../domain/staff/generalist.js';
import type { Survey } from '../../domain/templates/gaps.js';
import { builtinEmployees, readBuiltinEmployee } from '../../integrations/employee-folders.js';
import type { Reader } from '../../store/scope.js';
import { listLibrary } from '../../store/skills/library.js';

/** The generalist comes last, as the answer when no other fits. */
export async function listFolders(): Promise<Survey['folders']> {
  const names = (await builtinEmployees()).sort((a, b) => Number(a === GENERALIST) - Number(b === GENERALIST));
  return Promise.all(
    names.map(async (folder) => {
      const { employee, skills } = readPack((await readBuiltinEmployee(folder)) ?? {});
      const handles = skills.filter(({ actions }) => actions.length > 0).flatMap(({ inputs }) => inputs);
      return { folder, title: employee.name, handles };
    }),
  );
}

/** Who could be hired, and the skills that the plan allows them. */
export async function loadStaffing(reader: Reader): Promise<Pick<Survey, 'folders' | 'library'>> {
  const library = (await listLibrary(reader)).flatMap(({ skill, locked }) => (locked ? [] : skill));
  return { folders: await listFolders(), library };
}
