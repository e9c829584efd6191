import { DateTime } from 'luxon';
import { z } from 'zod';
import { cleanText } from '../exports/cells/text.js';
import { keptFile } from '../live/download.js';
import { wordsOf } from './rich-text.js';

/** Epoch milliseconds, from a time whose offset has no colon. */
export const instant = z
  .string()
  .transform((text) => DateTime.fromISO(text).toMillis())
  .pipe(z.number());

export const issueId = z.string().regex(/^\d+$/);
const name = z.string().transform(cleanText);
const status = z.object({ name, statusCategory: z.object({ key: z.string() }).optional() });

const sentFields = z.looseObject({
  summary: name.default(''),
  description: z.unknown().optional(),
  issuetype: z.object({ name }).nullish(),
  project: z.object({ name }),
  status,
  assignee: z.object({ displayName: name }).nullish(),
  created: instant,
  updated: instant,
  duedate: z.iso.date().nullish(),
  issuelinks: z
    .array(
      z.object({
        type: z.object({ name, inward: name }),
        inwardIssue: z.object({ fields: z.object({ status }) }).optional(),
      }),
    )
    .nullish(),
  attachment: z
    .array(
      z.object({ id: issueId, filename: name, mimeType: name.nullish(), size: z.number().nullish(), created: instant }),
    )
    .nullish(),
});

export const FIELDS = Object.keys(sentFields.shape);

/** All that is kept of an issue. */
export const issueSchema = z.object({
  id: z.string(),
  key: z.string(),
  summary: z.string(),
  description: z.string(),
  type: z.string().nullable(),
  project: z.string(),
  status: z.string(),
  done: z.boolean().nullable(),
  flagged: z.boolean(),
  hasBlocker: z.boolean(),
  assignee: z.string().nullable(),
  due: z.string().nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
  files: z.array(keptFile.extend({ at: z.number() })),
});

export type Issue = z.infer<typeof issueSchema>;

/** The category alone decides: a status's name is the site's own, and a resolved issue can be open again. */
function isDone({ statusCategory }: z.infer<typeof status>): boolean | null {
  return !statusCategory || statusCategory.key === 'undefined' ? null : statusCategory.key === 'done';
}

/** `flagFields` are the ids that this site gives to Flagged. */
export function issueReader(flagFields: string[]): z.ZodType<Issue> {
  return z.object({ id: issueId, key: name, fields: sentFields }).transform(({ id, key, fields }) => {
    const done = isDone(fields.status);
    const blockers = (fields.issuelinks ?? []).flatMap(({ type, inwardIssue }) =>
      inwardIssue && /\bblock/i.test(`${type.name} ${type.inward}`) ? inwardIssue.fields.status : [],
    );
    return {
      id,
      key,
      summary: fields.summary,
      description: cleanText(wordsOf(fields.description)),
      type: fields.issuetype?.name ?? null,
      project: fields.project.name,
      status: fields.status.name,
      done,
      flagged: flagFields.some((field) => [fields[field] ?? []].flat().length > 0),
      hasBlocker: !done && blockers.some((blocker) => !isDone(blocker)),
      assignee: fields.assignee?.displayName ?? null,
      due: fields.duedate ?? null,
      createdAt: fields.created,
      updatedAt: fields.updated,
      files: (fields.attachment ?? []).map(({ id, filename, mimeType = null, size = null, created }) => ({
        id,
        name: filename,
        type: mimeType,
        bytes: size,
        at: created,
      })),
    };
  });
}
