import { setTimeout } from 'node:timers/promises';
import { pino } from 'pino';
import { dispatchDue } from '../../api/orchestration/dispatch.js';
import { ensureEmployee } from '../../api/orchestration/staffing.js';
import { enterOrganization } from '../../cli/organization.js';
import type { Servers } from '../../cli/servers/open.js';
import { setDial } from '../../store/actions/autonomy.js';
import { createLink } from '../../store/board/links.js';
import type { Employee } from '../../store/employees.js';
import { addOwner } from '../../store/people/memberships.js';
import type { Scope } from '../../store/scope.js';

const POLL_MS = 500;
const PATIENCE_MS = 30 * 60_000;

export interface Office {
  /** Acts as the lead. */
  scope: Scope;
  owner: Employee;
  qa: Employee;
  /** Starts the work that is due, and waits for something to come of it. */
  until<Found>(find: () => Promise<Found | null | undefined>): Promise<Found>;
}

/** A lead, and a Product Owner and a QA in training, whose teams are linked. */
export async function openOffice(servers: Servers): Promise<Office> {
  const { scope: command } = await enterOrganization(servers);
  const lead = await servers.db.user.create({ data: { name: 'Noor Haddad', email: 'noor@example.com' } });
  await addOwner(command, lead);
  const scope: Scope = { ...command, actor: { type: 'user', userId: lead.id } };
  const [owner, qa] = [await ensureEmployee(scope, 'product-owner'), await ensureEmployee(scope, 'qa')];
  for (const { id } of [owner, qa]) await setDial(scope, id, 'draft_only');
  const ends = { fromTeamId: owner.teamId, toTeamId: qa.teamId, assigneeSeatId: qa.seatId };
  await createLink(scope, { ...ends, carries: 'story', creates: 'test', intake: 'auto' });

  const starter = { ...servers, log: pino({ level: 'warn' }) };
  async function until<Found>(find: () => Promise<Found | null | undefined>): Promise<Found> {
    await dispatchDue(starter, scope);
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(POLL_MS)) {
      const found = await find();
      if (found) return found;
    }
    throw new Error('Nothing came of it in 30 minutes.');
  }
  return { scope, owner, qa, until };
}
