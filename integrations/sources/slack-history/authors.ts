import { z } from 'zod';
import { cleanText } from '../exports/cells/text.js';
import type { Api } from './api.js';

export const workspaceSchema = z.object({
  url: z.url({ protocol: /^https$/ }),
  team: z.string(),
  team_id: z.string(),
  enterprise_id: z.string().nullish(),
});

export type Workspace = z.infer<typeof workspaceSchema>;

export interface Author {
  name: string;
  ours: boolean;
  isBot: boolean;
  /** Of our workspace, and deactivated. Slack no longer says whether they were a guest, so they are not ours. */
  unplaced: boolean;
}

const userSchema = z.object({
  user: z.object({
    team_id: z.string().optional(),
    real_name: z.string().optional(),
    profile: z.object({ real_name: z.string().optional() }).optional(),
    enterprise_user: z.object({ enterprise_id: z.string() }).optional(),
    deleted: z.boolean().optional(),
    is_restricted: z.boolean().optional(),
    is_ultra_restricted: z.boolean().optional(),
    is_bot: z.boolean().optional(),
  }),
});

/** A client is a guest of the workspace, or a member of another one. Null for somebody whom Slack does not show. */
export async function readAuthor(api: Api, workspace: Workspace, id: string): Promise<Author | null> {
  const user = (await api.call('users.info', { user: id }, userSchema, ['user_not_found', 'user_not_visible']))?.user;
  if (!user) return null;
  const inGrid = Boolean(workspace.enterprise_id) && user.enterprise_user?.enterprise_id === workspace.enterprise_id;
  const isHere = user.team_id === workspace.team_id || inGrid;
  const unplaced = isHere && Boolean(user.deleted) && user.is_restricted === undefined;
  return {
    name: cleanText(user.real_name || user.profile?.real_name) || 'Somebody',
    ours: isHere && !unplaced && !user.is_restricted && !user.is_ultra_restricted,
    isBot: user.is_bot ?? false,
    unplaced,
  };
}
