import { randomUUID } from 'node:crypto';
import type { Served } from './served.js';

/** An organization with the team Design, its owner and a platform admin. `ask` must succeed; `refused` says why not. */
export async function openTenant(served: Served) {
  const home = await served.organization();
  const [owner, admin] = [await served.api.as('owner', home), await served.api.as('platform_admin', home)];
  const send = (endpoint: string, body?: unknown, as = owner) => as(endpoint.replace(' /', ' /api/v1/'), { body });
  async function ask(endpoint: string, body?: unknown, as = owner) {
    const reply = await send(endpoint, body, as);
    if (reply.status >= 300) throw new Error(`${endpoint}: ${reply.text}`);
    return reply.body;
  }
  async function refused(endpoint: string, body?: unknown, as = owner) {
    const reply = await send(endpoint, body, as);
    return `${reply.status} ${reply.body?.detail}`;
  }
  const teams = async (as = owner) =>
    (await ask('GET /chart', undefined, as)).divisions.flatMap(({ offerings }) =>
      offerings.flatMap((each) => each.teams),
    );
  const audited = async (action: string) =>
    (
      await served.db.auditEvent.findMany({ where: { organizationId: home.id, action }, orderBy: { sequence: 'asc' } })
    ).map(({ details }) => JSON.parse(details));
  return {
    ...{ home, design: home.team.id, owner, admin, send, ask, refused, teams, audited },
    seats: async (id: string) => (await teams()).find((team) => team.id === id).seats,
    putOn: (plan: string | null) => ask(`PUT /organizations/${home.id}/plan`, { plan }, admin),
  };
}

/** Makes a version of an organization's own skill live, as a sync from Git would. */
export async function ownSkill(
  db: Served['db'],
  organizationId: string,
  key: string,
  visibility: string,
  version = '1.0.0',
) {
  const text = `---\nname: ${key}\nversion: ${version}\ndescription: Checks a contract for risky clauses.\nroles: [paralegal]\ninputs: [review]\nactions: [write_up]\nvisibility: ${visibility}\n---\nRead each clause.\n`;
  const own = { organizationId, key };
  const { id: skillId } = await db.skill.upsert({
    where: { organizationId_key: own },
    create: { ...own, path: key },
    update: {},
  });
  const { count } = await db.skillVersion.updateMany({ where: { skillId }, data: { status: 'superseded' } });
  const commit = randomUUID().replaceAll('-', '');
  return db.skillVersion.create({
    data: {
      ...{
        organizationId,
        skillId,
        number: count + 1,
        commit,
        hash: commit,
        version,
        author: 'Ada',
        message: 'Write it',
      },
      files: { 'SKILL.md': text },
      status: 'live',
      liveAt: new Date(),
    },
  });
}
