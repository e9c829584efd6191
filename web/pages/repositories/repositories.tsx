import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { RepositoryCard } from './repository-card.js';
import { RepositoryForm } from './repository-form.js';
import { TeamTracker } from './team-tracker.js';

export function Repositories({ teamId }: { teamId: string }): ReactElement {
  const manages = can(useSession(), 'sources.manage');
  const query = useApi('GET /api/v1/repositories', { query: { teamId } });
  const connect = manages && (
    <DialogButton label="Connect a repository" title="Connect a repository">
      {(close) => <RepositoryForm teamId={teamId} onDone={close} />}
    </DialogButton>
  );
  const lead = (
    <>
      Employees propose pull requests with the {manages ? <Link href="/tools">tools</Link> : 'tools'} that they are
      given.
    </>
  );
  return (
    <>
      <Section title="Repositories" lead={lead} actions={connect}>
        <Loaded query={query}>
          {({ items }) =>
            items.length === 0 ? (
              <p className="soft">None yet. An owner connects one at GitHub, GitLab, Azure DevOps or Gitea.</p>
            ) : (
              <ul className="list links" aria-label="Repositories">
                {items.map((repository) => (
                  <RepositoryCard key={repository.id} repository={repository} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Section>
      <TeamTracker teamId={teamId} repositories={query.data?.items ?? []} />
    </>
  );
}
