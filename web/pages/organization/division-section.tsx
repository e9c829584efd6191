import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { capitalized } from '../../../domain/report/words.js';
import { Section } from '../../ui/section.js';
import { AddOffering, AddTeam } from './add-unit.js';
import { type Chart, type Division, type Team, teamPath } from './chart.js';
import { EditDivision, EditOffering } from './edit-unit.js';
import { SeatRow } from './seat-row.js';

function TeamCard({ team }: { team: Team }): ReactElement {
  return (
    <li className="card team-card">
      <h4>
        <Link href={teamPath(team.id)}>{team.name}</Link>
      </h4>
      {team.seats.length === 0 && (
        <p className="soft">No seats yet.{team.manageable && ' Open the team to add one.'}</p>
      )}
      <ul className="seats" aria-label={`Seats of ${team.name}`}>
        {team.seats.map((seat) => (
          <SeatRow key={seat.id} teamId={team.id} seat={seat} />
        ))}
      </ul>
    </li>
  );
}

export function DivisionSection({ chart, division }: { chart: Chart; division: Division }): ReactElement {
  const actions = division.manageable && (
    <>
      <AddOffering division={division} />
      <EditDivision division={division} />
    </>
  );
  return (
    <Section title={division.name} actions={actions}>
      {division.offerings.length === 0 && <p className="soft">It has no product or service yet.</p>}
      {division.offerings.map((offering) => (
        <div key={offering.id} className="offering stack">
          <div className="row apart">
            <h3>
              {offering.name} <span className="badge neutral">{capitalized(offering.kind)}</span>
            </h3>
            {offering.manageable && (
              <div className="row">
                <AddTeam offering={offering} look="quiet" />
                <EditOffering chart={chart} division={division} offering={offering} />
              </div>
            )}
          </div>
          {offering.teams.length === 0 && <p className="soft">It has no team yet.</p>}
          <ul className="teams">
            {offering.teams.map((team) => (
              <TeamCard key={team.id} team={team} />
            ))}
          </ul>
        </div>
      ))}
    </Section>
  );
}
