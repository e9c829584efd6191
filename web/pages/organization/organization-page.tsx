import type { ReactElement } from 'react';
import { counted, listed } from '../../../domain/report/words.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { AddDivision, AddTeam } from './add-unit.js';
import { type Chart, teamsOf } from './chart.js';
import { DivisionSection } from './division-section.js';

function leadOf(chart: Chart): string | undefined {
  const teams = teamsOf(chart);
  const seats = teams.flatMap((team) => team.seats);
  if (seats.length === 0) return undefined;
  const counts = (['human', 'ai', 'open'] as const).map((kind) => seats.filter(({ state }) => state === kind).length);
  const parts = ['human seat', 'AI employee', 'open seat'].flatMap((noun, at) =>
    counts[at] ? counted(counts[at], noun) : [],
  );
  return `${listed(parts)}, in ${counted(teams.length, 'team')}.`;
}

export function OrganizationPage(): ReactElement {
  const manages = can(useSession(), 'teams.manage');
  const query = useApi('GET /api/v1/chart', {});
  return (
    <Page title="Organization" lead={query.data && leadOf(query.data)} actions={manages && <AddDivision />}>
      <Loaded query={query}>
        {(chart) =>
          chart.divisions.length === 0 ? (
            <Empty title="There are no teams yet" action={manages && <AddTeam look="primary" />}>
              A team has a board, and seats for people and AI employees.{' '}
              {manages ? 'Add the first.' : 'An owner can add one.'}
            </Empty>
          ) : (
            chart.divisions.map((division) => <DivisionSection key={division.id} chart={chart} division={division} />)
          )
        }
      </Loaded>
    </Page>
  );
}
