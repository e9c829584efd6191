import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { NoPage } from '../../shell/no-page.js';
import { can, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { Repositories } from '../repositories/repositories.js';
import { Gaps } from '../templates/gaps.js';
import { TeamTemplate } from '../templates/team-template.js';
import { type Chart, employeePath, hirePath, nameOfSeat, type PlacedTeam, teamsOf } from './chart.js';
import { EditTeam } from './edit-unit.js';
import { Links } from './links.js';
import { SeatForm } from './seat-form.js';
import { SeatRow } from './seat-row.js';

function Seats({ chart, team }: { chart: Chart; team: PlacedTeam }): ReactElement {
  const teams = teamsOf(chart).filter(({ manageable }) => manageable);
  const hires = can(useSession(), 'employee.configure', team.id);
  const actions = team.manageable && (
    <>
      <DialogButton label="Add a seat" title="Add a seat">
        {(close) => <SeatForm team={team} teams={teams} onDone={close} />}
      </DialogButton>
      {hires && (
        <Link className="button" href={hirePath(team.id)}>
          Hire an employee
        </Link>
      )}
    </>
  );
  return (
    <Section title="Seats" actions={actions}>
      {team.seats.length === 0 && (
        <Empty title="No seats yet">
          Tasks are assigned to seats. A seat holds a person or an AI employee, or stands open.
        </Empty>
      )}
      <ul className="seats list" aria-label="Seats">
        {team.seats.map((seat) => (
          <SeatRow key={seat.id} teamId={team.id} seat={seat}>
            {team.manageable && !seat.employee && (
              <DialogButton label="Edit" about={nameOfSeat(seat)} look="quiet" title={`Seat: ${seat.title}`}>
                {(close) => <SeatForm team={team} teams={teams} seat={seat} onDone={close} />}
              </DialogButton>
            )}
          </SeatRow>
        ))}
      </ul>
    </Section>
  );
}

function TeamView({ chart, team }: { chart: Chart; team: PlacedTeam }): ReactElement {
  const { timeZone } = useSession();
  const actions = (
    <>
      {team.manageable && <EditTeam chart={chart} team={team} />}
      <Link className="button primary" href={`/board/${team.id}`}>
        Open the board
      </Link>
    </>
  );
  return (
    <Page title={team.name} eyebrow={`${team.division.name} › ${team.offering.name}`} actions={actions}>
      <Seats chart={chart} team={team} />
      <Gaps team={team} />
      {team.manageable && <TeamTemplate teamId={team.id} />}
      <Links team={team} teams={teamsOf(chart)} />
      <Repositories teamId={team.id} />
      {team.former.length > 0 && (
        <Section title="Former employees">
          <ul className="list">
            {team.former.map(({ id, slug, name, leftAt }) => (
              <li key={id} className="row apart">
                <Link href={employeePath({ slug }, '/history')}>{name}</Link>
                <span className="soft">{leftAt && `Left ${formatInstant(leftAt, timeZone)}`}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </Page>
  );
}

export function TeamPage(): ReactElement {
  const { teamId } = useParams<{ teamId: string }>();
  return (
    <Loaded query={useApi('GET /api/v1/chart', {})}>
      {(chart) => {
        const team = teamsOf(chart).find(({ id }) => id === teamId);
        return team ? <TeamView chart={chart} team={team} /> : <NoPage />;
      }}
    </Loaded>
  );
}
