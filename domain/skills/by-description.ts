import { searchWords } from '../attachments/words.js';
import type { Skill } from './skill.js';

const MOST_DESCRIBED = 2;
const ENOUGH = 4;
const BODY_CHARACTERS = 2000;

/** Words that any description or task may have. */
const EMPTY = new Set(
  `about accept after all also and any are ask asked been before but can could does each etc for from get has have help
  how into its kind like make more need new not one only other our out please set should skill some sort such task than
  that the their them then there these they this those use used user using want was what when whenever where which who
  will with work would write you your`
    .split(/\s+/)
    .map(stemOf),
);

function stemOf(word: string): string {
  return word
    .replace(/ies$/, 'y')
    .replace(/(?<=.{3})(ing|ed|(?<!s)s)$/, '')
    .replace(/(?<=.{3})e$/, '')
    .slice(0, 7);
}

/** By stem, each as it was first written. */
function termsOf(text: string): Map<string, string> {
  const words = searchWords(text).filter((word) => word.length > 2 && !EMPTY.has(stemOf(word)));
  return new Map(words.toReversed().map((word) => [stemOf(word), word]));
}

const phrase = (text: string): string => ` ${searchWords(text).map(stemOf).join(' ')} `;

export interface Subject {
  /** A task's title, and the message that started the run. */
  heading: string;
  body: string;
}

/**
 * Chosen by code, so that the same task always gets the same skills. A word shared with the heading counts twice, and
 * one shared with the body once. A trigger, or a name of several words, is enough alone.
 */
export function skillsDescribing(skills: Skill[], { heading, body }: Subject): { skill: Skill; why: string }[] {
  const opening = `${heading.slice(0, BODY_CHARACTERS)}\n${body.slice(0, BODY_CHARACTERS)}`;
  const [inHeading, inAll, said] = [termsOf(heading.slice(0, BODY_CHARACTERS)), termsOf(opening), phrase(opening)];
  return skills
    .map((skill) => {
      const names = [skill.name, skill.id].filter((name) => searchWords(name).length > 1);
      const called = [...skill.triggers, ...names].find((each) => phrase(each).trim() && said.includes(phrase(each)));
      if (called) return { skill, score: 1000, why: `The request says “${called}”.` };
      const own = termsOf(`${skill.name} ${skill.description}`);
      const shared = [...inAll].filter(([stem]) => own.has(stem));
      const score = shared.reduce((sum, [stem]) => sum + (inHeading.has(stem) ? 2 : 1), 0);
      const words = shared.slice(-5).map(([, word]) => word);
      return {
        skill,
        score,
        why: `Its description shares these words with the request: ${words.reverse().join(', ')}.`,
      };
    })
    .filter(({ score }) => score >= ENOUGH)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_DESCRIBED)
    .map(({ skill, why }) => ({ skill, why }));
}
