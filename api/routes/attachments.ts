import { z } from 'zod';
import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { placeIn, visibleLine } from '../../domain/attachments/text.js';
import { excerptOf } from '../../domain/attachments/words.js';
import { deleteFile, findFile, lastSandboxLacks, listFiles, refetchFile } from '../../store/attachments/files.js';
import { listPassages } from '../../store/attachments/search.js';
import { queueUpload } from '../../store/attachments/uploads.js';
import { getEmployee } from '../../store/employees.js';
import { refuseDemo } from '../../store/organizations.js';
import { searchDocuments } from '../../store/search/documents.js';
import { teamOfEmployee } from '../analyst/places.js';
import { attachedFile, id, idParams, instant } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type ById, type Found, route } from '../frame/route.js';
import { wakeAttachments } from '../orchestration/attachments.js';
import { understandingFor } from '../orchestration/search.js';

const MOST_HITS = 30;
/** For the form's own lines. A file that is just too large is then skipped by name. */
const FORM_BYTES = 1024 * 1024;

const fileSchema = z.object({
  id,
  teamId: id,
  name: z.string(),
  status: z.enum(['unfetched', 'queued', 'extracted', 'skipped', 'deleted']),
  reason: z.string().nullable().describe('Why it was skipped or not fetched, or what was left out of its text'),
  kind: z.string().nullable(),
  bytes: z.number().nullable(),
  foundIn: z.string().nullable().describe('Null for an upload'),
  link: z.string().nullable(),
  createdAt: instant,
});
const passageSchema = z.object({
  position: z.number(),
  place: z.string().nullable().describe('Such as `page 2` or `sheet Budget`'),
  scanned: z.boolean().describe('Its page was read by OCR'),
});

function teamOfFile({ reader, params }: ById): Promise<Found> {
  return findFile(reader, params.id);
}

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/attachments',
  summary: "The files of an employee's team, the newest first",
  access: 'outputs.view',
  params: idParams,
  query: pageQuery,
  over: teamOfEmployee,
  response: pageOf(fileSchema).extend({
    sandboxLacks: z.array(z.string()).nullable().describe('Of `network` and `memory`, when a file was last parsed'),
  }),
  async handle({ scope, params, query }) {
    const { teamId } = await getEmployee(scope, params.id);
    const page = await paginate(
      query,
      id,
      (after, take) => listFiles(scope, { teamId, id: { lt: after } }, take),
      (row) => row.id,
    );
    return { ...page, sandboxLacks: await lastSandboxLacks(scope, { teamId }) };
  },
});

const upload = route({
  endpoint: 'POST /api/v1/employees/{id}/attachments',
  summary: 'Gives an employee a file. A worker reads it, and its team can then search it',
  access: 'tasks.work',
  params: idParams,
  over: teamOfEmployee,
  multipart: true,
  maxBodyBytes: ATTACHMENT_LIMITS.fileBytes + FORM_BYTES,
  body: z.object({
    file: attachedFile.refine(
      ({ name }) => name.length <= 255 && visibleLine(name),
      'Give it a name of up to 255 characters',
    ),
  }),
  response: fileSchema,
  status: 202,
  async handle({ services, scope, organization, params, body: { file } }) {
    refuseDemo(organization);
    const stored = await queueUpload(scope, {
      teamId: (await getEmployee(scope, params.id)).teamId,
      employeeId: params.id,
      name: visibleLine(file.name),
      declaredType: visibleLine(file.type) || null,
      content: new Uint8Array(await file.arrayBuffer()),
    });
    await wakeAttachments(services, scope);
    return stored;
  },
});

const search = route({
  endpoint: 'GET /api/v1/employees/{id}/attachments/search',
  summary: `The ${MOST_HITS} best passages in the files of an employee's team: with all of the words, or close in meaning`,
  access: 'outputs.view',
  params: idParams,
  query: z.object({ q: z.string().max(500) }),
  over: teamOfEmployee,
  response: pageOf(passageSchema.extend({ attachmentId: id, name: z.string(), excerpt: z.string() })),
  async handle({ scope, services, params, query: { q } }) {
    const { teamId } = await getEmployee(scope, params.id);
    const understand = understandingFor(services, scope);
    const hits = await searchDocuments(scope, { teamId, text: q, take: MOST_HITS }, understand);
    const items = hits.map((hit) => ({ ...hit, place: placeIn(hit.kind, hit), excerpt: excerptOf(hit.text, q) }));
    return { items, nextCursor: null };
  },
});

const get = route({
  endpoint: 'GET /api/v1/attachments/{id}',
  summary: 'A file: where it came from, and what became of it',
  access: 'outputs.view',
  params: idParams,
  over: teamOfFile,
  response: fileSchema,
  async handle({ scope, params }) {
    const file = await findFile(scope, params.id);
    if (!file) throw notFound();
    return file;
  },
});

const position = z.coerce.number<number>().int().min(0).max(1_000_000);

const text = route({
  endpoint: 'GET /api/v1/attachments/{id}/passages',
  summary: "A file's text, in order",
  access: 'outputs.view',
  params: idParams,
  query: pageQuery.extend({ from: position.default(0) }),
  over: teamOfFile,
  response: pageOf(passageSchema.extend({ text: z.string() })),
  async handle({ scope, params, query }) {
    const kind = (await findFile(scope, params.id))?.kind ?? null;
    const page = await paginate(
      query,
      position,
      (next = query.from, take) => listPassages(scope, params.id, next, take),
      (row) => row.position + 1,
    );
    return { ...page, items: page.items.map((passage) => ({ ...passage, place: placeIn(kind, passage) })) };
  },
});

const retry = route({
  endpoint: 'POST /api/v1/attachments/{id}/retry',
  summary: 'Has the next run fetch a skipped file from its source again',
  access: 'tasks.work',
  params: idParams,
  over: teamOfFile,
  handle: ({ scope, params }) => refetchFile(scope, params.id),
});

const remove = route({
  endpoint: 'DELETE /api/v1/attachments/{id}',
  summary: "Deletes a file's text. One from a source is not fetched again",
  access: 'tasks.work',
  params: idParams,
  over: teamOfFile,
  handle: ({ scope, params }) => deleteFile(scope, params.id),
});

export const attachmentRoutes = [list, upload, search, get, text, retry, remove] as const;
