import type { Who } from './world.js';

export const PLATFORM: Who[] = ['platformAdmin'];
export const OWNERS: Who[] = [...PLATFORM, 'owner'];
export const ITS_TEAM_OWNERS: Who[] = [...OWNERS, 'teamOwner'];
export const ITS_TEAM: Who[] = [...ITS_TEAM_OWNERS, 'member', 'viewer'];
export const ANY_TEAM_OWNER: Who[] = [...ITS_TEAM_OWNERS, 'otherTeamOwner'];
export const ANY_ROLE: Who[] = [...ITS_TEAM, 'otherTeamOwner', 'otherMember', 'otherViewer'];
