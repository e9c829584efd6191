import { Fault } from '../../domain/errors.js';
import { lockOf } from '../../domain/plans/locks.js';
import { PLAN_NAMES, type Plan, type Use } from '../../domain/plans/plans.js';
import { type Excess, excessOf } from '../../domain/plans/standing.js';
import { skillIdsOf } from '../../domain/skills/match.js';
import { inChange } from '../audit/change.js';
import { type Employee, listEmployees } from '../employees.js';
import { lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';
import { listLayers } from '../skills/library.js';
import { countUse } from './entitlements.js';

export interface Standing {
  plan: Plan | null;
  use: Use;
  excess: Excess[];
}

/** How the organization stands on a plan, whether or not that is its own. */
export async function standingOn(reader: Reader, plan: Plan | null): Promise<Standing> {
  const { db, organizationId } = reader;
  const locked = (await listLayers(reader)).filter(({ skill, origin }) => lockOf(plan, skill, origin));
  function withheldFrom({ name, config }: Employee): { employee: string; skills: string[] } {
    const inFolder = config.skills.map(({ id }) => id);
    const on = skillIdsOf(config);
    const lost = locked.filter(({ id, origin }) => on.includes(id) && (origin === 'own' || !inFolder.includes(id)));
    return { employee: name, skills: [...new Set(lost.map(({ skill }) => skill.name))] };
  }
  const use = await countUse(reader);
  const excess = excessOf(plan, {
    use,
    tokens: await db.apiToken.count({ where: { organizationId } }),
    webhooks: await db.webhook.count({ where: { organizationId, removedAt: null } }),
    ownTemplates: await db.templateVersion.count({ where: { organizationId, number: 1, retiredAt: null } }),
    ownSkills: locked.filter(({ origin }) => origin === 'own').map(({ skill }) => skill.name),
    withheld: (await listEmployees(reader)).map(withheldFrom).filter(({ skills }) => skills.length > 0),
  });
  return { plan, use, excess };
}

/** It takes its turn with whatever adds a team or hires, and changes nothing but the plan. */
export function setPlan(scope: Scope, plan: Plan | null): Promise<void> {
  return inChange(scope, async ({ db, organizationId: id, audit }) => {
    await lockOrganization(db, id);
    const current = await db.organization.findUnique({ where: { id } });
    if (!current) throw new Fault('not_found', 'There is no such organization.');
    if (current.plan === plan) return;
    await db.organization.update({ where: { id }, data: { plan } });
    const [before, after] = [current.plan, plan].map((each) => ({ plan: each ? PLAN_NAMES[each] : 'Unlimited' }));
    audit({ action: 'organization.plan_set', target: { type: 'organization', id, name: current.name }, before, after });
  });
}
