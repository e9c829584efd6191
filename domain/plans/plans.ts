/** From the least to the most. An organization without one has no limits. */
export const PLANS = ['free', 'team', 'scale', 'enterprise'] as const;
export type Plan = (typeof PLANS)[number];

export const PLAN_NAMES: Record<Plan, string> = {
  free: 'Free',
  team: 'Team',
  scale: 'Scale',
  enterprise: 'Enterprise',
};

export const RESOURCES = ['products', 'teams', 'aiSeats'] as const;
export type Resource = (typeof RESOURCES)[number];
export type Use = Record<Resource, number>;

/** For one, and for several. */
export const RESOURCE_WORDS: Record<Resource, [string, string]> = {
  products: ['product or service', 'products or services'],
  teams: ['team', 'teams'],
  aiSeats: ['AI seat', 'AI seats'],
};

const LIMITS: Record<Plan, Partial<Use>> = {
  free: { products: 1, teams: 1, aiSeats: 1 },
  team: { products: 3, aiSeats: 5 },
  scale: {},
  enterprise: {},
};

export const FEATURES = {
  private_skills: { plan: 'scale', name: 'Skills of your own' },
  custom_templates: { plan: 'scale', name: 'Templates of your own' },
  api: { plan: 'scale', name: 'API tokens' },
  webhooks: { plan: 'scale', name: 'Webhooks' },
  audit_export: { plan: 'scale', name: 'Exports of the audit log' },
  analytics: { plan: 'scale', name: 'Quality charts' },
  review_export: { plan: 'enterprise', name: 'Exports of the review record' },
} as const satisfies Record<string, { plan: Plan; name: string }>;

export type Feature = keyof typeof FEATURES;

/** Null where there is none. */
export function limitOf(plan: Plan | null, resource: Resource): number | null {
  return (plan && LIMITS[plan][resource]) ?? null;
}

export function reaches(plan: Plan | null, needed: Plan): boolean {
  return plan === null || PLANS.indexOf(plan) >= PLANS.indexOf(needed);
}
