import type { ReactElement } from 'react';
import type { RequestOf } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { TaskLink } from '../tasks/task-link.js';

/** A column that is too long for the board, as a list. */
export function WholeColumn({ query }: Required<Pick<RequestOf<'GET /api/v1/tasks'>, 'query'>>): ReactElement {
  const cards = useList('GET /api/v1/tasks', { query: { ...query, limit: 200 } });
  return (
    <div className="stack">
      <Loaded query={cards}>
        {(items) => (
          <ol className="list children">
            {items.map((card) => (
              <li key={card.id}>
                <TaskLink task={card} />
                <small className="nowrap">{card.assignee?.name}</small>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
      <ShowMore list={cards} />
    </div>
  );
}
