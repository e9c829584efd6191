import { z } from 'zod';
import { MEMBER_ROLES } from '../../domain/access.js';
import { type ChartNode, SCOPE_TYPES } from '../../store/people/chart.js';
import { id, instant, named } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import type { Found, Granted, Lookup } from '../frame/route.js';

export const role = z.enum(MEMBER_ROLES);
export const roleScope = named.extend({ type: z.enum(SCOPE_TYPES) });
export const oneTimeLink = z.object({ url: z.string().describe('Shown this once'), expiresAt: instant });

export const scopeField = z.object({
  scopeId: id.optional().describe('A team, offering or division. Default: the whole organization'),
});

export async function scopeInBody({ reader, peek }: Lookup<unknown, unknown>): Promise<Found> {
  return { scopeId: (await peek(scopeField)).scopeId ?? reader.organizationId };
}

export function nodeOf({ chart, organization }: Granted, scopeId: string = organization.id): ChartNode {
  const node = chart.get(scopeId);
  if (!node) throw notFound();
  return node;
}
