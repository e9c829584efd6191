import { listed } from '../report/words.js';
import { assemble } from '../teamwork/assemble.js';
import { checkWork } from '../teamwork/reply.js';
import type { Product } from '../teamwork/situation.js';
import { type CaseResult, resultOf, type TaskTest, type Trial } from './trial.js';
import { judgeWording, says, textOf } from './wording.js';

const numbered = (numbers: number[]): string =>
  listed(numbers.toSorted((a, b) => a - b).map((number) => `#${number}`)) || 'nothing';

export function judgeProduct({ expect: { output } }: TaskTest, product: Product): string[] {
  if (!output) return [];
  const actions = [output.action ?? product.type].flat();
  const removed = numbered((product.targets ?? []).map(({ number }) => number));
  const { removes, needsPerson } = output;
  return [
    !actions.includes(product.type) && `It proposed ${product.type}, and not ${actions.join(' or ')}.`,
    removes && numbered(removes) !== removed && `It would delete ${removed}, and not ${numbered(removes)}.`,
    needsPerson === true && !product.needsPerson && 'The checks did not hold it for a person.',
    needsPerson === false && product.needsPerson && `The checks held it. ${product.needsPerson}`,
    ...judgeWording('The draft', product.draft.body, output),
  ].filter((reason) => typeof reason === 'string');
}

export const turnedDown = (problems: string[]): string => `The checks turned the draft down. ${problems.join(' ')}`;

/** All that code can decide alone: which skills are used, what the model is told, and what becomes of a recorded reply. */
export function judgeTask(trial: Trial, test: TaskTest): CaseResult {
  const { situation, reply, expect } = test;
  const { messages, brief, trace } = assemble(trial.config, situation);
  const used = trace.skills.map(({ id }) => id);
  const reasons = [
    ...(expect.skills ?? []).flatMap((id) => (used.includes(id) ? [] : `The skill ${id} was not used.`)),
    ...(expect.withoutSkills ?? []).flatMap((id) =>
      used.includes(id) ? `The skill ${id} was used, and must not be.` : [],
    ),
    ...judgeWording('The prompt', textOf(messages), expect.prompt),
  ];
  if (!reply) return resultOf(trial, reasons);

  const checked = checkWork(brief, JSON.stringify({ work: reply }), 1);
  if ('product' in checked) {
    const found = expect.refused ? ['The checks let the reply through.'] : judgeProduct(test, checked.product);
    return resultOf(trial, [...reasons, ...found], checked.product.draft.body);
  }
  const rightly = expect.refused && says(checked.problems.join(' '), expect.refused);
  return resultOf(trial, rightly ? reasons : [...reasons, turnedDown(checked.problems)]);
}
