import { type ReactElement, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { GENERALIST } from '../../../domain/staff/generalist.js';
import { useApi } from '../../data/queries.js';
import { Markdown } from '../../report/markdown.js';
import { useSearch } from '../../shell/use-search.js';
import { Choice } from '../../ui/choice.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { SelectField } from '../../ui/select-field.js';
import { hirePath, type Seat, type Team, teamsOf } from '../organization/chart.js';
import { HireForm } from './hire-form.js';
import { type Prefill, Prefilled, PrefillNotice } from './prefill.js';

function Roles({ team, seat, prefill }: { team: Team; seat: Seat | undefined; prefill: Prefill }): ReactElement {
  const candidates = useApi('GET /api/v1/candidates', { query: { teamId: team.id } }, () => false);
  const [chosen, choose] = useState<string>();
  return (
    <Loaded query={candidates}>
      {({ items }) => {
        const candidate = items.find(({ slug }) => slug === (chosen ?? prefill.folder));
        const filled = candidate?.slug === prefill.folder ? prefill : undefined;
        const roles = items.toSorted((a, b) => Number(a.slug === GENERALIST) - Number(b.slug === GENERALIST));
        return (
          <>
            <fieldset>
              <legend>Role</legend>
              {roles.map(({ slug, title, analyzes }) => (
                <Choice
                  key={slug}
                  type="radio"
                  name="role"
                  label={slug === GENERALIST ? 'Another role' : title}
                  hint={
                    analyzes
                      ? 'Reads your sources, and reports on a schedule. Its team sees the figures.'
                      : "Works on the team's board."
                  }
                  checked={slug === candidate?.slug}
                  onChange={() => choose(slug)}
                />
              ))}
            </fieldset>
            {candidate && (
              <>
                {filled && <PrefillNotice prefill={filled} />}
                <div className="card">
                  <Markdown text={candidate.charter} />
                </div>
                <HireForm
                  key={`${team.id} ${seat?.id} ${candidate.slug}`}
                  candidate={candidate}
                  teamId={team.id}
                  seatId={seat?.id}
                  seatTitle={seat?.title}
                  prefill={filled}
                />
              </>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Placement({ teams }: { teams: Team[] }): ReactElement {
  const [, navigate] = useLocation();
  const search = useSearch();
  const team = teams.find(({ id }) => id === search.get('team')) ?? teams[0];
  if (!team)
    return (
      <Empty
        title="Make a team first"
        action={
          <Link className="button primary" href="/organization">
            Open the organization
          </Link>
        }
      >
        An employee sits in a team, whose owners approve its work.
      </Empty>
    );

  // The seat in the address stays listed once it is taken, so that the hire is refused and not sent to a new seat.
  const seats = team.seats.filter(({ id, state }) => state === 'open' || id === search.get('seat'));
  const seat = seats.find(({ id }) => id === search.get('seat'));
  return (
    <div className="form narrow">
      <div className="fields">
        <SelectField
          label="Team"
          value={team.id}
          options={teams.map(({ id, name }) => [id, name])}
          onChange={({ target }) => navigate(hirePath(target.value), { replace: true })}
        />
        <SelectField
          label="Seat"
          value={seat?.id ?? ''}
          options={[['', 'A new seat'], ...seats.map(({ id, title }) => [id, title] as const)]}
          onChange={({ target }) => navigate(hirePath(team.id, target.value), { replace: true })}
        />
      </div>
      <Prefilled seatId={seat?.id}>{(prefill) => <Roles team={team} seat={seat} prefill={prefill} />}</Prefilled>
    </div>
  );
}

export function HirePage(): ReactElement {
  return (
    <Page title="Hire an employee" lead="All but its role and its seat can be changed later, on its page.">
      <Loaded query={useApi('GET /api/v1/chart', {})}>
        {(chart) => <Placement teams={teamsOf(chart).filter(({ manageable }) => manageable)} />}
      </Loaded>
    </Page>
  );
}
