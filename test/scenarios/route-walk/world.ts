import { ensureEmployee } from '../../../api/orchestration/staffing.js';
import { loadChart } from '../../../store/people/chart.js';
import { invite } from '../../../store/people/invitations.js';
import { AGENCY } from '../../support/agency.js';
import { analyzeJson } from '../../support/analyze.js';
import type { Served } from '../../support/served.js';
import { actionFixtures } from './actions.js';
import { memoryFixtures } from './memory.js';

/** An organization with the analyst's team and one other, and a second organization. Add what a route's request needs. */
export async function buildWorld(served: Served) {
  const { api } = served;
  const home = await served.organization('home');
  const away = await served.organization('away');
  const { runId, kpis } = await analyzeJson(served.deployment, AGENCY, { org: 'home' });
  const analyst = await ensureEmployee(home.scope, 'ops-analyst');
  const { teamId } = analyst;
  const team = (await loadChart(home.scope)).get(teamId);

  const people = {
    platformAdmin: await api.as('platform_admin', home),
    owner: await api.as('owner', home),
    teamOwner: await api.as('team_owner', home, teamId),
    member: await api.as('member', home, teamId),
    viewer: await api.as('viewer', home, teamId),
    otherTeamOwner: await api.as('team_owner', home, home.team.id),
    otherMember: await api.as('member', home, home.team.id),
    otherViewer: await api.as('viewer', home, home.team.id),
    outsider: await api.as('owner', away),
  };

  let count = 0;
  const unique = (prefix: string) => `${prefix}-${++count}`;
  const newInvitation = () => invite(home.scope, `${unique('analysts-guest')}@example.com`, 'viewer', team);
  await newInvitation();
  const waiting = {
    ...actionFixtures(served, home.id, teamId, analyst.id),
    ...memoryFixtures(served, home.id, analyst.id),
  };
  for (const make of Object.values(waiting)) await make();

  return {
    ...{ api, home, analyst, teamId, runId, people, unique, newInvitation, waiting },
    newTeammate: () => api.as('viewer', home, teamId),
    /** What belongs to the analyst's team. No reply to another team or organization may hold any of it. */
    secrets: [
      `${kpis.find(({ key }) => key === 'cash').value}`,
      kpis.find(({ subject }) => subject).subject,
      runId,
      teamId,
      analyst.id,

      people.member.email,
      'analysts-guest',
      'analysts-draft',
      'analysts-client',
      'analysts-alert',
      'analysts-flag',
      'analysts-file',
      'analysts-passage',
      'analysts-directive',
      'analysts-insight',
      'analysts-task',
      'analysts-lesson',
      'analysts-knowledge',
    ],
  };
}

export type World = Awaited<ReturnType<typeof buildWorld>>;
export type Who = keyof World['people'];
