import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { listed } from '../../../domain/report/words.js';
import { canAnywhere, useSession } from '../../shell/session.js';
import { Notice } from '../../ui/notice.js';
import type { Board } from '../tasks/task-words.js';

interface Props {
  board: Board;
  filtered: boolean;
  works: boolean;
}

/** What to do about a board that is empty, or whose employees cannot work. */
export function BoardNotices({ board: { columns, assignees }, filtered, works }: Props): ReactNode {
  const connects = canAnywhere(useSession(), 'keys.assign');
  const cards = columns.flatMap(({ items }) => items);
  if (cards.length === 0 && filtered)
    return <Notice tone="neutral">No task matches. Try other words, or clear the filters.</Notice>;
  if (cards.length === 0) {
    const employee = assignees.find(({ state }) => state === 'ai');
    const first = `Write the first with New task${employee ? `, and assign it to a person or to ${employee.name}` : ''}.`;
    return <Notice tone="neutral">This team has no tasks yet. {works && first}</Notice>;
  }

  const idle = new Set(cards.flatMap(({ work }) => (work?.state === 'waiting_for_model' ? [work.employee.name] : [])));
  if (idle.size === 0) return null;
  const models = connects && (
    <Link className="button" href="/models">
      Open Models
    </Link>
  );
  return (
    <Notice tone="warning" actions={models}>
      {listed([...idle])} will start work once {connects ? 'a model is connected' : 'an owner connects a model'}.
    </Notice>
  );
}
