import { refuse } from '../employee/yaml-file.js';
import type { SkillFiles } from './skill.js';

export const FOLDER_LIMITS = { files: 200, fileBytes: 200_000, textBytes: 1_000_000 };

export const within = (folder: string, path: string): string => (folder ? `${folder}/${path}` : path);

/** Downward only, and spelled so that every system and Git read it alike. */
export function isPlainPath(path: string): boolean {
  if (path.length > 240 || /[\\\p{Cc}]|^[a-z]:/iu.test(path)) return false;
  return path.split('/').every((part) => part && !/^(\.\.?|\.git[. ]*|git~1)$/i.test(part));
}

/** Where `target` leads from the folder `from`, both inside a skill's folder. Null where it leaves that. */
export function resolveInside(from: string, target: string): string | null {
  if (/^([/\\~]|[a-z]:)/i.test(target)) return null;
  const parts = from.split('/').filter(Boolean);
  for (const part of target.split(/[/\\]/)) {
    if (part === '..' && parts.pop() === undefined) return null;
    if (part && part !== '.' && part !== '..') parts.push(part);
  }
  return parts.join('/');
}

export function checkFiles(folder: string, files: SkillFiles): void {
  const entries = Object.entries(files);
  if (entries.length > FOLDER_LIMITS.files)
    refuse([`${folder}: It has ${entries.length} files, over the limit of ${FOLDER_LIMITS.files}`]);
  const sizes = entries.map(([, text]) => new TextEncoder().encode(text).length);
  const problems = entries.flatMap(([path, text], index) => {
    if (!isPlainPath(path)) return `${folder}: The path ${JSON.stringify(path)} must stay inside the skill's folder`;
    const file = within(folder, path);
    if (entries.some(([other]) => other.startsWith(`${path}/`))) return `${file}: It cannot be a file and a folder`;
    if (text.includes('\0')) return `${file}: It is not plain text. Save it as UTF-8`;
    return (sizes[index] ?? 0) > FOLDER_LIMITS.fileBytes ? `${file}: It is over the limit of 200 kB` : [];
  });
  if (problems.length > 0) refuse(problems);
  if (sizes.reduce((sum, size) => sum + size, 0) > FOLDER_LIMITS.textBytes)
    refuse([`${folder}: Its texts are over the limit of 1 MB`]);
}
