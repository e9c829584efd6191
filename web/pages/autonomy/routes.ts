import type { Audience } from '../../../domain/audiences.js';
import type { Profile } from '../employee/profile.js';

export type Settings = Profile['autonomy'];

export const AUDIENCE_TITLES: Record<Audience, string> = { ceo: 'CEO', ops: 'Operations', lead: 'Leads' };

export const ROUTED = Object.entries({
  brief: 'Daily brief',
  digest: 'Weekly digest',
  critical: 'Critical flags',
  high: 'High flags',
  medium: 'Medium flags',
  low: 'Low flags',
} satisfies Record<keyof Settings['routes'], string>) as [keyof Settings['routes'], string][];

/** `ceo.slack` is `CEO by Slack`. */
export function routeInWords(route: string): string {
  const [audience, channel] = route.split('.');
  return `${AUDIENCE_TITLES[audience as Audience]} by ${channel === 'slack' ? 'Slack' : 'email'}`;
}
