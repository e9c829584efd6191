import { createTwoFilesPatch } from 'diff';
import type { SkillFiles } from './skill.js';

/** Finding the shortest diff takes time that grows with the square of the changes. */
const MOST_CHANGED_LINES = 2000;

function replacement(was: string, now: string): string {
  const marked = (mark: string, text: string): string[] => text.split('\n').map((line) => mark + line);
  return ['@@', ...marked('-', was), ...marked('+', now)].join('\n');
}

/** The hunks of each file that differs. A file that is absent counts as empty. */
export function diffSkillFiles(before: SkillFiles, after: SkillFiles): { file: string; patch: string }[] {
  const [was, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...now.keys()])].sort().flatMap((file) => {
    const [old = '', fresh = ''] = [was, now].map((files) => files.get(file)?.replace(/\r\n/g, '\n'));
    if (old === fresh) return [];
    const patch = createTwoFilesPatch(file, file, old, fresh, '', '', {
      context: 3,
      maxEditLength: MOST_CHANGED_LINES,
    });
    const hunks = patch?.slice(patch.indexOf('\n@@') + 1).replace(/^\\ No newline.*\n/gm, '');
    return { file, patch: hunks ?? replacement(old, fresh) };
  });
}
