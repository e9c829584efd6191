import type { EmployeeConfig } from '../employee/config.js';
import type { Part } from '../models/request.js';
import { matchSkills } from '../skills/match.js';
import type { Skill } from '../skills/skill.js';
import { choose } from '../teamwork/budget.js';
import { referencePieces, skillPiece } from '../teamwork/pieces.js';

const HEADING = 'Your skills for this question. Follow them where the rules above allow:';

/** The skills that a question to an analyst calls up, and as much of their text as its `promptTokens` hold. */
export function skillsForQuestion(config: EmployeeConfig, question: string): { skills: Skill[]; parts: Part[] } {
  const { used } = matchSkills(config, undefined, { heading: question, body: '' });
  const chosen = choose([...used.map(skillPiece), ...used.flatMap(referencePieces)], config.employee.promptTokens);
  const texts = chosen.flatMap(({ text }): Part[] => (text ? [{ kind: 'prose', text }] : []));
  return {
    skills: used.map(({ skill }) => skill),
    parts: texts.length > 0 ? [{ kind: 'wording', text: HEADING }, ...texts] : [],
  };
}
