import type { BoardActionType } from '../actions/catalogue.js';
import type { Skill } from '../skills/skill.js';
import type { Situation } from './situation.js';

/** Being named on somebody else's task gives the right to answer, and no more. */
export function offersOf({ task, isAssignee, cause, mayAsk }: Situation, skills: Skill[]): BoardActionType[] {
  if (!task || !isAssignee || cause === 'chat') return ['comment'];
  const work = skills
    .flatMap(({ actions }) => actions.map(({ type }) => type))
    .filter((type) => type !== 'question' && type !== 'comment');
  return [
    ...(cause === 'mention' ? (['comment'] as const) : []),
    ...(work.length > 0 ? new Set(work) : (['write_up'] as const)),
    ...(mayAsk ? (['question'] as const) : []),
  ];
}
