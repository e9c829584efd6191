import { type ReactElement, useEffect } from 'react';
import { Redirect, useParams } from 'wouter';
import { can, type Session, useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Page } from '../../ui/page.js';
import { boardPath } from '../tasks/task-words.js';
import { TeamBoard } from './team-board.js';

const KEY = 'cadre.team';

/** The team last looked at, else the first whose employees work on tasks, else the first. */
function usualTeam(teams: Session['teams'], { employees }: Session): string | undefined {
  const wanted = [localStorage.getItem(KEY), employees.find(({ analyzes }) => !analyzes)?.teamId, teams[0]?.id];
  return wanted.find((id) => teams.some((team) => team.id === id)) ?? undefined;
}

export function BoardPage(): ReactElement {
  const session = useSession();
  const { teamId } = useParams<{ teamId?: string }>();
  const teams = session.teams.filter(({ id }) => can(session, 'outputs.view', id));
  const team = teams.find(({ id }) => id === teamId);
  useEffect(() => {
    if (team) localStorage.setItem(KEY, team.id);
  }, [team]);

  if (team) return <TeamBoard team={team} teams={teams} />;
  const usual = usualTeam(teams, session);
  if (usual && !teamId) return <Redirect replace to={boardPath(usual) + location.search} />;
  return (
    <Page title="Board">
      <Empty title={teamId ? 'This board is not here' : 'There is no team yet'}>
        Each team has a board. An owner can create a team, or add you to one.
      </Empty>
    </Page>
  );
}
