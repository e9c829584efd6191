import type { Employee, ReplyOf } from '../../data/api.js';

export type Chart = ReplyOf<'GET /api/v1/chart'>;
export type Division = Chart['divisions'][number];
export type Offering = Division['offerings'][number];
export type Team = Offering['teams'][number];
export type Seat = Team['seats'][number];

export interface PlacedTeam extends Team {
  offering: Offering;
  division: Division;
}

export function teamsOf({ divisions }: Chart): PlacedTeam[] {
  return divisions.flatMap((division) =>
    division.offerings.flatMap((offering) => offering.teams.map((team) => ({ ...team, offering, division }))),
  );
}

export function nameOfSeat({ title, person, employee }: Seat): string {
  return employee?.name ?? person?.name ?? title;
}

export function teamPath(id: string): string {
  return `/organization/${id}`;
}

export function employeePath({ slug }: Pick<Employee, 'slug'>, tab = ''): string {
  return `/employees/${encodeURIComponent(slug)}${tab}`;
}

export function hirePath(team: string, seat?: string): string {
  return `/hire?${new URLSearchParams({ team, ...(seat && { seat }) })}`;
}
