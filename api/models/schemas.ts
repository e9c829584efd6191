import { z } from 'zod';
import { modelKey, modelName, modelOptionsSchema, modelUrl } from '../../domain/models/connection.js';
import { PROVIDERS } from '../../domain/models/providers.js';
import { RETENTIONS } from '../../domain/models/retention.js';
import { ENVIRONMENT, ENVIRONMENT_EMBEDDING } from '../../domain/models/routing.js';
import { id, instant, name } from '../frame/fields.js';

const routeId = z.union([id, z.literal(ENVIRONMENT)]).describe("A connection's id, or `environment`");

export const anyRouteId = z.union([routeId, z.literal(ENVIRONMENT_EMBEDDING)]);

export const embeds = z.boolean().default(false).describe('It gives vectors for search, and serves no seat');

export const assignmentSchema = z.strictObject({ fast: routeId, reasoning: routeId, fallback: routeId }).partial();

export const setupSchema = z.strictObject({
  name,
  provider: z.enum(PROVIDERS),
  url: modelUrl,
  model: modelName,
  options: modelOptionsSchema,
  key: modelKey.nullable().optional().describe('Never returned. Null forgets the stored one'),
});

export const signatureSchema = z.strictObject({
  retention: z.enum(RETENTIONS),
  retentionDays: z.int().min(1).max(3650).nullable().optional().describe('How long the provider keeps prompts'),
});

export const connectionSchema = z.object({
  id: anyRouteId,
  embeds,
  name: z.string(),
  provider: z.enum(PROVIDERS),
  url: z.string(),
  model: z.string(),
  options: modelOptionsSchema,
  hasKey: z.boolean(),
  isDefault: z.boolean().describe('It serves every seat that has no model of its own, or it is the one that embeds'),
  signature: z
    .object({
      by: z.string(),
      at: instant.nullable(),
      retention: z.enum(RETENTIONS).nullable(),
      retentionDays: z.int().nullable(),
    })
    .nullable()
    .describe('Null while it is off the allowlist'),
});
