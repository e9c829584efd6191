import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { filePath } from '../../../domain/attachments/text.js';
import type { Employee } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { usePaused } from '../../ui/use-paused.js';
import { Marked } from './marked.js';

export function SearchResults({ employee, words }: { employee: Employee; words: string }): ReactElement {
  // It waits for a pause, and is not read again by itself, since each search may be a call to a model.
  const hits = useApi(
    'GET /api/v1/employees/{id}/attachments/search',
    { params: { id: employee.id }, query: { q: usePaused(words) } },
    () => false,
  );
  return (
    <Loaded query={hits}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty title="Nothing found">No passage has all of those words. Try fewer, and spell each out in full.</Empty>
        ) : (
          <ul className="list" aria-label="Passages found">
            {items.map(({ attachmentId, position, name, place, excerpt }) => (
              <li key={`${attachmentId}/${position}`}>
                <h2 className="file-name">
                  <Link href={`${filePath(attachmentId, position)}&${new URLSearchParams({ q: words })}`}>
                    {place ? `${name}, ${place}` : name}
                  </Link>
                </h2>
                <p className="file-text soft">
                  <Marked text={excerpt} words={words} />
                </p>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}
