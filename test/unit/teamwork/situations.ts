import { validatePack } from '../../../domain/employee/pack.js';
import { assemble } from '../../../domain/teamwork/assemble.js';
import { checkWork } from '../../../domain/teamwork/reply.js';
import type { Card, Situation, WholeTask } from '../../../domain/teamwork/situation.js';
import { readBuiltinEmployee } from '../../../integrations/employee-folders.js';
import type { FakeAnswer } from '../../support/fake-model.js';

export const ownerPack = await readBuiltinEmployee('product-owner');
export const owner = validatePack(ownerPack);
export const qa = validatePack(await readBuiltinEmployee('qa'));
export const analyst = validatePack(await readBuiltinEmployee('ops-analyst'));

export const card = (number: number, title: string): Card => ({
  id: `task-${number}`,
  number,
  title,
  type: 'story',
  status: 'backlog',
});

export const task = (changes: Partial<WholeTask> = {}): WholeTask => ({
  ...card(41, 'Customers want CSV export'),
  ...{ type: 'spec', status: 'in_progress', body: '', comments: [] },
  ...changes,
});

export const byPerson = (text: string) => ({ by: 'person', kind: 'comment', text }) as const;

export const situation = (changes: Partial<Situation> = {}): Situation => ({
  ...{ cause: 'assigned', team: { name: 'Product', offering: 'Client portal' }, task: task(), isAssignee: true },
  ...{ request: null, thread: [], redraft: null, related: [], board: [], passages: [], lessons: [], mayAsk: true },
  ...changes,
});

/** The brief goes through JSON, as it does between a run's steps. */
export function check(reply: FakeAnswer, changes: Partial<Situation> = {}, config = owner, attempt = 1) {
  const brief = JSON.parse(JSON.stringify(assemble(config, situation(changes)).brief));
  return { product: undefined, problems: [], ...checkWork(brief, JSON.stringify(reply.json), attempt) };
}
