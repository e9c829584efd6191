import ignore from 'ignore';
import { Fault } from '../errors.js';

const RULE_FILE = /(?:^|\/)\.(?:gitignore|gitattributes|cadreignore)$/;
const MARKED = /^(\S+)\s.*(?<![-!\w])linguist-(?:generated|vendored)(?:=true)?(?:\s|$)/;
/** The time to match grows with each, to the power of their number. */
const MOST_WILDCARDS = 6;

export function isRuleFile(path: string): boolean {
  return RULE_FILE.test(path);
}

function patternsIn(path: string, text: string): string[] {
  const lines = text.split(/\r?\n/).filter((line) => !line.startsWith('#'));
  const patterns = path.endsWith('.gitattributes') ? lines.flatMap((line) => MARKED.exec(line)?.[1] ?? []) : lines;
  if (patterns.some((pattern) => (pattern.match(/\*+/g)?.length ?? 0) > MOST_WILDCARDS))
    throw new Fault('conflict', `${path} has a pattern with more than ${MOST_WILDCARDS} wildcards. Simplify it.`);
  return patterns;
}

type RuleFile = { path: string; text: string };

/** As in Git, a deeper file overrules a higher one. Undefined for a path that none of them names. */
function verdictOf(ruleFiles: RuleFile[]): (path: string) => boolean | undefined {
  const byFolder = new Map<string, ignore.Ignore>();
  for (const { path, text } of ruleFiles.toSorted((a, b) => (a.path < b.path ? 1 : -1))) {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const rules = byFolder.get(folder) ?? ignore({ ignorecase: false, allowRelativePaths: true });
    byFolder.set(folder, rules.add(patternsIn(path, text)));
  }
  return (path) => {
    const folders = ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
    const verdicts = folders.flatMap((folder) => byFolder.get(folder)?.test(path.slice(folder.length)) ?? []);
    return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored;
  };
}

/** Whether a path is ignored, or marked as generated or vendored. What a `.cadreignore` says, no file of Git's overrules. */
export function ignoredBy(ruleFiles: RuleFile[]): (path: string) => boolean {
  const isOwn = ({ path }: RuleFile): boolean => path.endsWith('.cadreignore');
  const [own, gits] = [verdictOf(ruleFiles.filter(isOwn)), verdictOf(ruleFiles.filter((file) => !isOwn(file)))];
  return (path) => own(path) ?? gits(path) ?? false;
}
