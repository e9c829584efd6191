import { type ReactElement, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { ENTITY_KINDS } from '../../../domain/memory/knowledge.js';
import { capitalized, counted, listed } from '../../../domain/report/words.js';
import { useList } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { EntityForm } from './entity-form.js';
import { type Entity, entityPath, KIND_OPTIONS } from './knowledge-words.js';
import { MemorySearch } from './memory-search.js';

function EntityItem({ entity: { id, name, kind, aliases, statements } }: { entity: Entity }): ReactElement {
  return (
    <li>
      <Link href={entityPath(id)}>{name}</Link>
      <br />
      <small>
        {capitalized(kind)} · {counted(statements, 'statement')}
        {aliases.length > 0 && ` · Also called ${listed(aliases, 3)}`}
      </small>
    </li>
  );
}

/** A team's semantic memory. */
export function Entities({ teamId }: { teamId: string }): ReactElement {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useState('');
  const [kind, setKind] = useState<Entity['kind']>();
  const query = { q: typed.trim() || undefined, kind };
  const entities = useList('GET /api/v1/teams/{id}/entities', { params: { id: teamId }, query });
  const add = can(useSession(), 'memory.govern', teamId) && (
    <DialogButton label="Add a thing" title="Add a thing">
      {() => <EntityForm teamId={teamId} onDone={({ id }) => navigate(entityPath(id))} />}
    </DialogButton>
  );
  const isBare = !query.q && !kind && entities.data?.length === 0;
  return (
    <div className="stack">
      <p className="soft">This team's employees read what is known of a thing when their task names it.</p>
      <MemorySearch label="Search the knowledge" value={typed} onChange={setTyped}>
        <select
          aria-label="Only this kind"
          value={kind ?? ''}
          onChange={({ target }) => setKind(ENTITY_KINDS.find((each) => each === target.value))}
        >
          {[['', 'Any kind'], ...KIND_OPTIONS].map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
        {add}
      </MemorySearch>
      <Loaded query={entities}>
        {(items) =>
          isBare ? (
            <Empty title="Nothing is known yet">
              Approve a spec, finish a task, or begin a comment with “Decision:”. What it says is kept here.
            </Empty>
          ) : items.length === 0 ? (
            <Empty title="Nothing matches">Try fewer words, or any kind.</Empty>
          ) : (
            <ul className="list" aria-label="Known">
              {items.map((entity) => (
                <EntityItem key={entity.id} entity={entity} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={entities} />
    </div>
  );
}
