import type { ReactElement } from 'react';
import { Link, Redirect, useLocation, useParams } from 'wouter';
import { type ItemOf, useApi } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { useSearch } from '../../shell/use-search.js';
import { Empty } from '../../ui/empty.js';
import { Field } from '../../ui/field.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Tabs } from '../../ui/tabs.js';
import { usePaused } from '../../ui/use-paused.js';
import { CodeResults } from './code-results.js';
import { IndexCard } from './index-card.js';

type Repository = ItemOf<'GET /api/v1/repositories'>;

function TeamCode({ teamId, repositories }: { teamId: string; repositories: Repository[] }): ReactElement {
  const [, navigate] = useLocation();
  const typed = useSearch().get('q') ?? '';
  const words = usePaused(typed).trim();
  return (
    <div className="stack loose">
      <search>
        <Field
          label="Search the code"
          type="search"
          placeholder="Ask in your own words, or give a name"
          maxLength={500}
          defaultValue={typed}
          onChange={({ target }) =>
            navigate(`/code/${teamId}?${new URLSearchParams({ q: target.value })}`, { replace: true })
          }
        />
      </search>
      {words ? (
        <CodeResults teamId={teamId} words={words} />
      ) : (
        repositories.map((repository) => <IndexCard key={repository.id} repository={repository} />)
      )}
    </div>
  );
}

export function CodePage(): ReactElement {
  const { teams } = useSession();
  const params = useParams<{ teamId?: string }>();
  return (
    <Page title="Code" lead="Search a team's repositories, as its employees do when they work on a task.">
      <Loaded query={useApi('GET /api/v1/repositories', {})}>
        {({ items }) => {
          const withCode = teams.filter(({ id }) => items.some(({ teamId }) => teamId === id));
          const teamId = params.teamId ?? withCode[0]?.id;
          const repositories = items.filter((each) => each.teamId === teamId);
          if (!teamId || repositories.length === 0)
            return (
              <Empty title="No repository is connected">
                An owner connects one on its team's page, which opens from the <Link href="/organization">chart</Link>.
              </Empty>
            );
          const tabs = withCode.map(({ id, name }): [string, string] => [`/code/${id}`, name]);
          if (!params.teamId) return <Redirect replace to={`/code/${teamId}`} />;
          return (
            <>
              {tabs.length > 1 && <Tabs label="Teams" tabs={tabs} />}
              <TeamCode key={teamId} teamId={teamId} repositories={repositories} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
