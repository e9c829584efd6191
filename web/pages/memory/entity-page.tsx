import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { capitalized, listed } from '../../../domain/report/words.js';
import { useApi, useList } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { nameOfTask, taskPath } from '../tasks/task-words.js';
import { EntityActions } from './entity-actions.js';
import { type Entity, type Statement, teamMemoryPath } from './knowledge-words.js';
import { StatementItem } from './statement-item.js';

function Known({ entity }: { entity: Entity }): ReactElement {
  const session = useSession();
  const { id, teamId, kind, name, aliases, task, author } = entity;
  const governs = can(session, 'memory.govern', teamId);
  const team = session.teams.find((each) => each.id === teamId)?.name ?? 'the team';
  const statements = useList('GET /api/v1/entities/{id}/statements', { params: { id } });
  const listOf = (label: string, items: Statement[]): ReactElement => (
    <ul className="list" aria-label={label}>
      {items.map((statement) => (
        <StatementItem key={statement.id} statement={statement} entity={entity} governs={governs} />
      ))}
    </ul>
  );
  const lead = (
    <>
      {capitalized(kind)}
      {aliases.length > 0 && ` · Also called ${listed(aliases)}`}
      {author && ` · Added by ${author.name}`}
      {task && ' · First found in '}
      {task && <Link href={taskPath(task.id)}>{nameOfTask(task)}</Link>}
    </>
  );
  return (
    <Page
      title={name}
      eyebrow={<Link href={teamMemoryPath(teamId, 'knowledge')}>What {team} knows</Link>}
      lead={lead}
      actions={governs && <EntityActions entity={entity} />}
    >
      <Loaded query={statements}>
        {(items) => {
          const past = items.filter(({ supersededAt }) => supersededAt);
          const present = items.filter(({ supersededAt }) => !supersededAt);
          return (
            <>
              {entity.statements === 0 && (
                <Empty title="Nothing is on record about it">
                  Add a statement, or name it in work that is then approved or finished.
                </Empty>
              )}
              {listOf('Statements', present)}
              {past.length > 0 && (
                <Section
                  title="No longer holds"
                  lead="Something newer took its place. No run is given these as knowledge."
                >
                  {listOf('Superseded', past)}
                </Section>
              )}
            </>
          );
        }}
      </Loaded>
      <ShowMore list={statements} />
    </Page>
  );
}

/** One thing that a team knows of, and where each statement about it came from. */
export function EntityPage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  const entity = useApi('GET /api/v1/entities/{id}', { params: { id } });
  if (entity.data) return <Known key={id} entity={entity.data} />;
  return (
    <Page title="Memory">
      <Loaded query={entity}>{() => null}</Loaded>
    </Page>
  );
}
