import { searchWords, wordsMatched } from '../attachments/words.js';
import { listed } from '../report/words.js';
import type { Skill } from '../skills/skill.js';
import { titleOf } from '../staff/roles.js';

export const MOST_SUGGESTIONS = 8;

export const METHOD =
  'Chosen by comparing your words with the roles, name and description of each skill. No model was used.';

/** Other words for what skills call their roles. */
const SAME_ROLE: [RegExp, string][] = [
  [/\b(testers?|test engineer|quality( assurance)?|sdet)\b/g, 'qa'],
  [/\b(developers?|programmers?|devs?|engineers|tech lead)\b/g, 'engineer'],
  [/\b(sre|devops|on call|platform engineer)\b/g, 'site reliability'],
  [/\b(product manager|product lead|po)\b/g, 'product owner'],
  [/\b(delivery (lead|manager)|scrum master|program manager|pm)\b/g, 'project manager'],
  [/\b(ux|ui|design)\b/g, 'designer'],
  [/\b(help ?desk|customer (service|care))\b/g, 'support'],
  [/\b(account manager|csm)\b/g, 'customer success'],
  [/\b(appsec|infosec|ciso)\b/g, 'security'],
];

/** They say nothing of the work. */
const FILLER = new Set(
  `the and for with that who what which from into our their its are will can has have not all any each new they them this
  how when does about out also work works team teams task tasks senior junior lead head chief agent assistant specialist
  manager engineer person people makes make helps help writes write drafts draft`.split(/\s+/),
);

type Suggestible = Pick<Skill, 'id' | 'name' | 'description' | 'roles'>;

export interface Suggestion<Of> {
  skill: Of;
  reason: string;
}

function roleWords(role: string): string[] {
  const spelled = searchWords(role).join(' ');
  return SAME_ROLE.reduce((text, [pattern, word]) => text.replace(pattern, word), spelled).split(' ');
}

export function sameRole(a: string, b: string): boolean {
  return roleWords(a).join() === roleWords(b).join();
}

/** A QA engineer is a tester first, so the general word counts only where no closer role is known. */
function rolesMeant(role: string, skills: Suggestible[]): string[] {
  const words = roleWords(role);
  const known = [...new Set(skills.flatMap(({ roles }) => roles))];
  const meant = known.filter((each) => roleWords(each).every((word) => word !== '' && words.includes(word)));
  const closer = meant.filter((each) => roleWords(each).join() !== 'engineer');
  return closer.length > 0 ? closer : meant;
}

/** The best first, each with the words that chose it. */
export function suggestSkills<Of extends Suggestible>(
  role: string,
  description: string,
  skills: Of[],
): Suggestion<Of>[] {
  const meant = rolesMeant(role, skills);
  const asked = [...new Set(searchWords(`${role} ${description}`))];
  const query = asked.filter((word) => !FILLER.has(word) && !/^[a-z\d]{1,2}$/.test(word)).join(' ');
  const scored = skills.flatMap((skill) => {
    const written = skill.roles.find((each) => meant.includes(each));
    const named = wordsMatched(skill.name, query);
    const words = wordsMatched(`${skill.name} ${skill.description}`, query);
    // One word in a description is as often chance as not.
    const score = (written ? 3 : 0) + named.length + words.length;
    if (score < 2) return [];
    const reasons = [
      written && `Written for the role ${titleOf(written)}.`,
      words.length > 0 && `Matches ${listed(words.slice(0, 4).map((word) => `“${word}”`))}.`,
    ];
    return { skill, score, reason: reasons.filter(Boolean).join(' ') };
  });
  return scored
    .sort((a, b) => b.score - a.score || a.skill.name.localeCompare(b.skill.name))
    .map(({ skill, reason }) => ({ skill, reason }));
}
