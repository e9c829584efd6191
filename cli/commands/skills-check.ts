import { stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { counted } from '../../domain/report/words.js';
import { openFolder } from '../../domain/skills/open-folder.js';
import { findSkills, isSkillFile } from '../../domain/skills/tree.js';
import { listFolder, readFromDisk } from '../../integrations/skill-folders.js';

interface Report {
  skills: { name: string; id: string; version: string; path: string; warnings: string[] }[];
  errors: string[];
}

/** Null where nothing in it looks like a skill. */
async function check(root: string): Promise<Report | null> {
  const { folders, skipped } = findSkills(await listFolder(root), { folder: '', rootName: basename(root) });
  const report: Report = { skills: [], errors: skipped };
  for (const folder of folders) {
    const { skill, problems, warnings } = await openFolder(folder, readFromDisk);
    if (skill)
      report.skills.push({ name: skill.name, id: skill.id, version: skill.version, path: folder.path, warnings });
    report.errors.push(...problems);
  }
  return folders.length + skipped.length > 0 ? report : null;
}

/** Reads a folder as a push of it would be read. Returns the exit status. */
export async function checkSkills(given: string, { json }: { json?: boolean }): Promise<number> {
  const root = resolve(isSkillFile(basename(given)) ? dirname(given) : given);
  const isFolder = (await stat(root).catch(() => undefined))?.isDirectory();
  const found = isFolder ? await check(root) : null;
  const none = `${given}: ${isFolder ? 'No folder in it has a SKILL.md' : 'There is no such folder'}`;
  const { skills, errors } = found ?? { skills: [], errors: [none] };

  if (json) console.log(JSON.stringify({ skills, errors }));
  else {
    // A file's text must not steer the terminal.
    const plain = (text: string): string => text.replace(/\p{Cc}/gu, ' ');
    for (const { id, version, warnings } of skills)
      console.log([`${id} ${version}`, ...warnings.map((each) => `  warning: ${each}`)].map(plain).join('\n'));
    for (const error of errors) console.error(plain(error));
    if (found) console.log(`${counted(skills.length, 'skill')} loaded, with ${counted(errors.length, 'error')}.`);
  }
  return found ? Math.sign(errors.length) : 2;
}
