import {
  FEATURES,
  type Feature,
  limitOf,
  PLAN_NAMES,
  PLANS,
  type Plan,
  RESOURCE_WORDS,
  RESOURCES,
  type Resource,
  reaches,
  type Use,
} from './plans.js';

const REMEDY = 'A platform admin can change the plan.';

/** Why the plan keeps something from the organization, or null if it does not. `subject` ends in its verb. */
export function planLock(plan: Plan | null, needed: Plan, subject: string): string | null {
  if (plan === null || reaches(plan, needed)) return null;
  return `${subject} the ${PLAN_NAMES[needed]} plan, and this organization is on ${PLAN_NAMES[plan]}. ${REMEDY}`;
}

export function featureLock(plan: Plan | null, feature: Feature): string | null {
  return planLock(plan, FEATURES[feature].plan, `${FEATURES[feature].name} need`);
}

/** An organization's own skill is its author's, so the plan that it names binds only others. */
export function lockOf(
  plan: Plan | null,
  skill: { name: string; min_tier: Plan },
  origin: 'shipped' | 'catalogue' | 'own',
): string | null {
  if (origin === 'own') return featureLock(plan, 'private_skills');
  return planLock(plan, skill.min_tier, `The skill ${skill.name} needs`);
}

export function amountOf(count: number, resource: Resource): string {
  return `${count} ${RESOURCE_WORDS[resource][count === 1 ? 0 : 1]}`;
}

function exceeded(plan: Plan | null, use: Partial<Use>): Resource[] {
  return RESOURCES.filter((resource) => (use[resource] ?? 0) > (limitOf(plan, resource) ?? Number.POSITIVE_INFINITY));
}

/** Looks only at what grows, so that being over one limit after a downgrade does not close the others. */
export function limitLock(plan: Plan | null, use: Use, added: Partial<Use>): string | null {
  const growing = RESOURCES.filter((resource) => added[resource]);
  const after = Object.fromEntries(growing.map((resource) => [resource, use[resource] + (added[resource] ?? 0)]));
  const [over] = exceeded(plan, after);
  if (!plan || !over) return null;
  const needed = PLANS.find((each) => exceeded(each, after).length === 0) ?? 'enterprise';
  const allowed = amountOf(limitOf(plan, over) ?? 0, over);
  return `The ${PLAN_NAMES[plan]} plan allows ${allowed}, and this would make ${after[over]}. That needs the ${PLAN_NAMES[needed]} plan. ${REMEDY}`;
}
