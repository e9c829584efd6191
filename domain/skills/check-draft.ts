import { Fault } from '../errors.js';
import { readSkillTests, refuseMisnamedTests } from '../evals/read-cases.js';
import { readSkillFolder } from './read-skill.js';
import { SKILL_FILE, type SkillFiles } from './skill.js';

export interface Finding {
  file: string;
  /** Null for a fault of the whole file. */
  line: number | null;
  message: string;
  /** A warning does not. */
  blocks: boolean;
}

function findingOf(text: string, blocks: boolean): Finding {
  const [, file = SKILL_FILE, line, message = text] = /^([^:\s]+)(?::(\d+))?: (.*)$/s.exec(text) ?? [];
  return { file, line: line ? Number(line) : null, message, blocks };
}

function findingsOf(read: () => string[]): Finding[] {
  try {
    return read().map((warning) => findingOf(warning, false));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return error.message.split('\n').map((problem) => findingOf(problem.replace(/^: /, ''), true));
  }
}

function warningsOf(id: string, files: SkillFiles, versionInUse?: string): string[] {
  const { skill, warnings } = readSkillFolder(id, files, '');
  const line = (files[SKILL_FILE] ?? '').split('\n').findIndex((each) => each.startsWith('version:')) + 1;
  if (line === 0 || skill.version !== versionInUse) return warnings;
  return [
    ...warnings,
    `${SKILL_FILE}:${line}: Version ${versionInUse} is in use. Raise it, so that the two can be told apart`,
  ];
}

/** What is wrong with the instructions and with the tests. A fault in one does not hide those of the other. */
export function checkDraft(id: string, files: SkillFiles, versionInUse?: string): Finding[] {
  const untested = `${SKILL_FILE}: It has no golden test, so no later change to it can be refused`;
  return [
    ...findingsOf(() => warningsOf(id, files, versionInUse)),
    ...findingsOf(() => {
      refuseMisnamedTests(Object.keys(files));
      return readSkillTests(files).cases.length > 0 ? [] : [untested];
    }),
  ];
}
