import type { ReactElement } from 'react';
import { useList } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { nameOfTask } from '../tasks/task-words.js';
import { HandoffButtons } from './handoff-buttons.js';
import { HandoffView } from './handoff-view.js';

/** The handoffs that wait for a person: those of a link that is triaged, and those that a guard stopped. */
export function Intake({ teamId }: { teamId: string }): ReactElement {
  const decides = can(useSession(), 'actions.approve', teamId);
  const handoffs = useList('GET /api/v1/handoffs', { query: { teamId, waiting: 'true' } });
  return (
    <div className="stack">
      <Loaded query={handoffs}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No handoff is waiting">
              Work that a linked team finishes waits here if its link is set to triage, or if Cadre stopped it.
            </Empty>
          ) : (
            <ul className="list" aria-label="Handoffs">
              {items.map((handoff) => (
                <li key={handoff.id} className="stack">
                  <h3>{nameOfTask(handoff.source)}</h3>
                  <HandoffView handoff={handoff} folded />
                  <div className="row">
                    {decides ? <HandoffButtons handoff={handoff} /> : <small>An owner of the team decides.</small>}
                  </div>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={handoffs} />
    </div>
  );
}
