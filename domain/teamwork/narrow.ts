import type { Skill } from '../skills/skill.js';
import { forbiddenBy } from '../skills/tools.js';
import type { Situation } from './situation.js';

/** Takes away what a skill's list of tools leaves out, and says so. Nothing here can add to what the seat has. */
export function narrow(situation: Situation, skills: Skill[]): { situation: Situation; taken: string[] } {
  const { passages, code = [], board, mayAsk } = situation;
  const by = {
    documents: passages.length > 0 && forbiddenBy(skills, 'documents'),
    code: code.length > 0 && forbiddenBy(skills, 'documents'),
    board: board.length > 0 && forbiddenBy(skills, 'board'),
    question: mayAsk && forbiddenBy(skills, 'question'),
  };
  const say = (what: string, skill: Skill | false | undefined): string[] =>
    skill ? [`${what}, which the skill “${skill.name}” does not allow`] : [];
  return {
    situation: {
      ...situation,
      passages: by.documents ? [] : passages,
      code: by.code ? [] : code,
      board: by.board ? [] : board,
      mayAsk: mayAsk && !by.question,
    },
    taken: [
      ...say('Its documents', by.documents),
      ...say('The code that it may read', by.code),
      ...say('Other tasks on the board', by.board),
      ...say('Asking a question', by.question),
    ],
  };
}
