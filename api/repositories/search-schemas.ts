import { z } from 'zod';
import { LEFT_OUT, type LeftOut } from '../../domain/search/left-out.js';
import { id, instant, named } from '../frame/fields.js';

const commit = z.string().nullable().describe('Null while the repository is being indexed');

export const citationSchema = z.object({
  repositoryId: id,
  repository: z.string(),
  path: z.string(),
  firstLine: z.int(),
  lastLine: z.int(),
  commit,
});

export const codeHitSchema = citationSchema.extend({ text: z.string() });

export const indexSchema = z.object({
  status: z.enum(['indexing', 'ready', 'failed']),
  problem: z.string().nullable().describe('Why it could not be read. What was indexed before is still searched'),
  commit,
  indexedAt: instant.nullable(),
  filesRead: z.int().describe('For the last commit'),
  filesRemoved: z.int(),
  files: z.int(),
  chunks: z.int(),
  embedded: z.int().nullable().describe("The chunks that have the present model's vector. Null without one"),
  refused: z.int().describe('The chunks that the present model refuses, which are found by words alone'),
  leftOut: z.array(
    z.object({
      reason: z.enum(Object.keys(LEFT_OUT) as LeftOut[]),
      count: z.int(),
      paths: z.array(z.string()).describe('The first twenty'),
    }),
  ),
  readers: z.array(named),
});
