import { type ReactElement, useState } from 'react';
import { useList } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { LessonItem } from './lesson-item.js';
import { MemorySearch } from './memory-search.js';

const LEADS = {
  feedback: "This team's employees read the newest of these, and those of similar tasks. No other team's do.",
  examples: 'An employee is shown the most alike of these when it works on a similar task.',
};

/** A team's working memory, or with `examples` the work that its episodic memory keeps. */
export function Lessons({ teamId, examples = false }: { teamId: string; examples?: boolean }): ReactElement {
  const governs = can(useSession(), 'memory.govern', teamId);
  const [typed, setTyped] = useState('');
  const query = { q: typed.trim() || undefined, only: examples ? ('examples' as const) : undefined };
  const lessons = useList('GET /api/v1/teams/{id}/lessons', { params: { id: teamId }, query });
  const isBare = !query.q && lessons.data?.length === 0;
  if (isBare)
    return (
      <Empty title="Nothing is remembered yet">
        When you approve, edit, send back or reject an employee's work on a task, its next run learns from that.
      </Empty>
    );
  return (
    <div className="stack">
      <p className="soft">{LEADS[examples ? 'examples' : 'feedback']}</p>
      <MemorySearch
        label={examples ? 'Search the examples' : 'Search the feedback'}
        value={typed}
        onChange={setTyped}
      />
      <Loaded query={lessons}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="Nothing has those words">Try fewer, or only the start of one.</Empty>
          ) : (
            <ul className="list" aria-label="Remembered">
              {items.map((lesson) => (
                <LessonItem key={lesson.id} lesson={lesson} governs={governs} showsOutput={examples} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={lessons} />
    </div>
  );
}
