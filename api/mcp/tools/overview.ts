import { z } from 'zod';
import { paging, tool } from '../tool.js';

export const overviewTool = tool({
  name: 'get_overview',
  title: 'Who I am, and my teams',
  description:
    'Start here. Gives the person that you act for, the teams that they may see, each with its teamId and whether ' +
    'they can create tasks there, and its AI employees. One with hasKpis can be given to list_kpis and get_brief.',
  input: z.strictObject(paging),
  async run(query, { api }) {
    const [me, teams, employees] = await Promise.all([
      api('GET /api/v1/me', {}),
      api('GET /api/v1/teams', { query }),
      api('GET /api/v1/employees', { query: { limit: 200 } }),
    ]);
    return {
      person: me.user.name,
      organization: me.organization?.name,
      teams: teams.items.map(({ id, name }) => ({
        teamId: id,
        team: name,
        canCreateTasks: me.teams.some((team) => team.id === id && team.capabilities.includes('tasks.work')),
        employees: employees.items
          .filter(({ teamId }) => teamId === id)
          .map((each) => ({ employeeId: each.id, employee: each.name, seatId: each.seatId, hasKpis: each.analyzes })),
      })),
      nextCursor: teams.nextCursor,
    };
  },
});
