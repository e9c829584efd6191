import { z } from 'zod';
import { ENTITY_KINDS, ORIGINS, RELATION_NAMES } from '../../domain/memory/knowledge.js';
import { taskRef } from '../board/schemas.js';
import { id, instant, named } from '../frame/fields.js';
import { pageQuery } from '../frame/paging.js';

export const searchQuery = pageQuery.extend({
  q: z.string().trim().max(200).optional().describe('Words, each of which may be the start of one'),
});

export const version = z.int().min(1).describe('The version that you saw. An older one gets 409');

export const lessonSchema = z
  .object({
    id,
    kind: z.enum(['approved', 'edited', 'sent_back', 'rejected']),
    text: z.string().describe('The decision, the note, and the lines that an edit changed'),
    note: z.string(),
    output: z.string().describe('The work as it was approved or turned down, in Markdown. Empty if it is no example'),
    task: taskRef,
    actionId: id,
    decidedBy: named.nullable(),
    correctedBy: named.nullable(),
    version: z.int(),
    createdAt: instant,
  })
  .meta({ id: 'Lesson' });

export const entitySchema = z
  .object({
    id,
    teamId: id,
    kind: z.enum(ENTITY_KINDS),
    name: z.string(),
    aliases: z.array(z.string()),
    task: taskRef.nullable().describe('The task that it was first found in'),
    author: named.nullable().describe('The person who added it'),
    statements: z.int().describe('How many that still hold name it'),
    version: z.int(),
    createdAt: instant,
  })
  .meta({ id: 'Entity' });

export const statementSchema = z
  .object({
    id,
    subject: named,
    relation: z.enum(RELATION_NAMES),
    object: named.nullable(),
    text: z.string(),
    source: z.object({
      origin: z.enum(ORIGINS),
      task: taskRef.nullable(),
      actionId: id.nullable(),
      by: named.nullable().describe('Who wrote it, or approved the work'),
    }),
    correctedBy: named.nullable(),
    supersededAt: instant.nullable(),
    version: z.int(),
    createdAt: instant,
  })
  .meta({ id: 'Statement' });
