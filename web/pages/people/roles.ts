import type { MemberRole } from '../../../domain/access.js';
import type { ItemOf } from '../../data/queries.js';

export type RoleScope = ItemOf<'GET /api/v1/scopes'>;
export type Person = ItemOf<'GET /api/v1/people'>;

export const ROLES: Record<MemberRole, { title: string; may: string }> = {
  owner: { title: 'Owner', may: 'Manages the whole organization: its sources, people and audit log.' },
  team_owner: { title: 'Team owner', may: 'Runs and configures employees, and invites people.' },
  member: { title: 'Member', may: 'Reads what the employees produce, and works on tasks.' },
  viewer: { title: 'Viewer', may: 'Reads what the employees produce.' },
};

export function scopeTitle({ type, name }: Pick<RoleScope, 'type' | 'name'>): string {
  return type === 'organization' ? 'Whole organization' : `${name} (${type})`;
}
