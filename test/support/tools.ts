import { onTestFinished } from 'vitest';
import type { Api } from './api.js';
import { startDesk } from './mcp-servers.js';
import type { Teams } from './teams.js';

type Workplace = Pick<Teams, 'organization' | 'ask'> & { product: { employee: { id: string } } };

/** Adds a server as a platform admin, marks its tools as an owner, and gives those to the Product Owner. */
export async function equip(api: Api, teams: Workplace, setup: object, risks: Record<string, string | null>) {
  const admin = await api.as('platform_admin', teams.organization);
  const server = await teams.ask('POST /tool-servers', setup, admin);
  const tool = async (name: string) =>
    (await teams.ask('GET /tool-servers')).items
      .find(({ id }) => id === server.id)
      .tools.find((each) => each.name === name);
  async function mark(name: string, risk: string, openWorld = false) {
    const { id, hash } = await tool(name);
    await teams.ask(`PUT /tools/${id}/risk`, { hash, risk, openWorld });
  }
  const ofSeat = async (name: string, path: string, body: object, employeeId = teams.product.employee.id) =>
    teams.ask(`PUT /employees/${employeeId}/tools/${(await tool(name)).id}${path}`, body);
  const assign = (name: string, assigned = true, employeeId?: string) => ofSeat(name, '', { assigned }, employeeId);
  for (const [name, risk] of Object.entries(risks)) {
    if (risk) await mark(name, risk);
    await assign(name);
  }
  return { server, tool, mark, assign, grant: (name: string) => ofSeat(name, '/grant', { tier: 'auto' }) };
}

export async function equipWithDesk(api: Api, teams: Workplace, address = {}) {
  const desk = await startDesk();
  onTestFinished(desk.close);
  const setup = { name: 'Desk', address: { ...desk.address, ...address }, secrets: { token: desk.token } };
  return { desk, ...(await equip(api, teams, setup, { 'tickets.find': 'read', 'tickets.file': 'publish' })) };
}
