import { LRUCache } from 'lru-cache';
import type { Evidence } from '../actions/proposal.js';
import { counted } from '../report/words.js';
import { storiesOf } from '../teamwork/stories.js';

/** An inbox is asked for every few seconds, and reading its specs would be a tenth of that. The size is in characters. */
const storyCounts = new LRUCache<string, number>({
  maxSize: 2_000_000,
  sizeCalculation: (_, spec) => spec.length + 1,
  memoMethod: (spec) => storiesOf(spec).length,
});

/** What a draft does when it is let through. For a spec, throws the Fault that says why its stories cannot be read. */
export function describeIntent(
  type: string,
  taskNumber: number,
  body: string,
  { targets = [], tool }: Evidence,
): string {
  const task = `#${taskNumber}`;
  if (tool) return `Calls ${tool.name} on ${tool.server} with these arguments, and notes the result on ${task}`;
  if (type === 'question') return `Asks a question on ${task}, and goes on once it is answered`;
  if (type === 'comment') return `Replies on ${task}`;
  if (type === 'removal')
    return `Deletes ${counted(targets.length, 'task')}: ${targets
      .toSorted((a, b) => a.number - b.number)
      .map(({ number }) => `#${number}`)
      .join(', ')}`;
  if (type !== 'spec') return `Posts the ${type === 'test_plan' ? 'test plan' : 'write-up'} on ${task}`;
  const length = storyCounts.memo(body);
  return `Posts the spec on ${task} and creates ${length === 1 ? '1 story' : `${length || 'no'} stories`}`;
}

/** The text of a removal or a call only describes it, so an edit would change the words and not the deed. */
export function isEditable(type: string): boolean {
  return type !== 'removal' && type !== 'tool';
}
