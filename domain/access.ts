/** The roles that a membership can give. The fifth, `platform_admin`, belongs to an account. */
export const MEMBER_ROLES = ['owner', 'team_owner', 'member', 'viewer'] as const;
export type MemberRole = (typeof MEMBER_ROLES)[number];
export type Role = 'platform_admin' | MemberRole;

const VIEWER_UP = ['platform_admin', 'owner', 'team_owner', 'member', 'viewer'] as const;
const MEMBER_UP = ['platform_admin', 'owner', 'team_owner', 'member'] as const;
const TEAM_OWNER_UP = ['platform_admin', 'owner', 'team_owner'] as const;
const OWNER_UP = ['platform_admin', 'owner'] as const;
const PLATFORM_ADMIN = ['platform_admin'] as const;

/** `needs` is the narrowest scope at which a role gives the capability. */
const RULES = {
  'outputs.view': { roles: VIEWER_UP, needs: 'team' },
  'own_tokens.manage': { roles: VIEWER_UP, needs: 'team' },
  'tasks.work': { roles: MEMBER_UP, needs: 'team' },
  'employee.run': { roles: TEAM_OWNER_UP, needs: 'team' },
  'employee.configure': { roles: TEAM_OWNER_UP, needs: 'team' },
  'autonomy.set': { roles: TEAM_OWNER_UP, needs: 'team' },
  'actions.approve': { roles: TEAM_OWNER_UP, needs: 'team' },
  'memory.govern': { roles: TEAM_OWNER_UP, needs: 'team' },
  'keys.assign': { roles: TEAM_OWNER_UP, needs: 'team' },
  'people.manage': { roles: TEAM_OWNER_UP, needs: 'team' },
  'teams.manage': { roles: TEAM_OWNER_UP, needs: 'team' },
  'audit.view': { roles: TEAM_OWNER_UP, needs: 'team' },
  'audit.view_all': { roles: OWNER_UP, needs: 'organization' },
  'accounts.manage': { roles: OWNER_UP, needs: 'organization' },
  'skills.author': { roles: OWNER_UP, needs: 'organization' },
  'keys.manage': { roles: OWNER_UP, needs: 'organization' },
  'sources.manage': { roles: OWNER_UP, needs: 'organization' },
  'organization.manage': { roles: OWNER_UP, needs: 'organization' },
  'managed_employee.configure': { roles: PLATFORM_ADMIN, needs: 'organization' },
  'private_hosts.connect': { roles: PLATFORM_ADMIN, needs: 'organization' },
  'deployment.manage': { roles: PLATFORM_ADMIN, needs: 'deployment' },
  'payloads.read': { roles: PLATFORM_ADMIN, needs: 'deployment' },
} as const satisfies Record<string, { roles: readonly Role[]; needs: keyof typeof DEPTH }>;

const DEPTH = { deployment: 1, organization: 2, team: 5 };

export type Capability = keyof typeof RULES;
export const CAPABILITIES = Object.keys(RULES) as Capability[];

/** The id of the scope that holds every organization. */
export const DEPLOYMENT = 'deployment';

export interface RoleGrant {
  role: Role;
  scopeId: string;
}

export interface Place {
  /** Ids from the top down, as far as they go: deployment, organization, division, offering, team. */
  path: readonly string[];
  /** It is about an employee that only a platform admin may reconfigure. */
  managed?: boolean;
}

/** The one access rule. Roles add up, and each reaches what lies at or under its scope. */
export function can(grants: readonly RoleGrant[], capability: Capability, { path, managed }: Place): boolean {
  const { roles, needs } =
    RULES[managed && capability === 'employee.configure' ? 'managed_employee.configure' : capability];
  const reaching = path.slice(0, DEPTH[needs]);
  return grants.some(({ role, scopeId }) => reaching.includes(scopeId) && (roles as readonly Role[]).includes(role));
}

export function capabilitiesAt(grants: readonly RoleGrant[], place: Place): Capability[] {
  return CAPABILITIES.filter((capability) => can(grants, capability, place));
}

/** Nobody gives or takes away more than they hold themselves, and an owner owns a whole organization. */
export function rolesGrantable(grants: readonly RoleGrant[], place: Place): MemberRole[] {
  const scopeId = place.path.at(-1);
  if (!scopeId || !can(grants, 'people.manage', place)) return [];
  return MEMBER_ROLES.filter(
    (role) =>
      (role !== 'owner' || place.path.length === DEPTH.organization) &&
      capabilitiesAt([{ role, scopeId }], place).every((capability) => can(grants, capability, place)),
  );
}
