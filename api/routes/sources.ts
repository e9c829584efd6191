import { z } from 'zod';
import { EXPORT_LIMITS } from '../../integrations/sources/exports/limits.js';
import { EXPORT_TEMPLATES } from '../../integrations/sources/exports/templates.js';
import { putBlobs } from '../../store/blobs.js';
import { refuseDemo } from '../../store/organizations.js';
import { reviewSource, sourceReviewSchema } from '../analyst/source-review.js';
import { addUpload, removeUpload } from '../analyst/uploads.js';
import { attachedFile } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { settleSchedules } from '../orchestration/catch-up.js';
import { ensureAnalyst } from '../orchestration/staffing.js';

const fileName = z.string().trim().min(1).max(255);

const review = route({
  endpoint: 'GET /api/v1/sources/exports',
  summary: 'Reads the connected exports now, and says what each file is and what is missing',
  access: 'sources.manage',
  over: 'organization',
  response: sourceReviewSchema,
  handle: ({ scope }) => reviewSource(scope),
});

const upload = route({
  endpoint: 'POST /api/v1/sources/exports/files',
  summary: 'Uploads one export, in the place of any of the same name. The first hires the Ops Analyst',
  access: 'sources.manage',
  over: 'organization',
  multipart: true,
  maxBodyBytes: EXPORT_LIMITS.fileBytes,
  body: z.object({
    file: attachedFile.refine(({ name }) => fileName.safeParse(name).success, 'Give it a name of up to 255 characters'),
    modifiedAt: z.iso
      .datetime({ offset: true })
      .optional()
      .describe('When it was downloaded. Of two that overlap, the newer is used'),
  }),
  response: z.object({ name: z.string(), employeeId: z.uuid().nullable().describe('Null once the analyst has left') }),
  status: 201,
  async handle({ services, scope, organization, body: { file, modifiedAt = new Date().toISOString() } }) {
    refuseDemo(organization);
    const name = file.name.trim();
    const [hash = ''] = await putBlobs(scope, [new Uint8Array(await file.arrayBuffer())]);
    await addUpload(scope, { name, hash, modifiedAt });
    const employee = await ensureAnalyst(scope);
    await settleSchedules(services, scope);
    return { name, employeeId: employee?.id ?? null };
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/sources/exports/files',
  summary: 'Leaves an uploaded file out of later runs',
  access: 'sources.manage',
  over: 'organization',
  query: z.object({ name: fileName }),
  handle: ({ scope, query }) => removeUpload(scope, query.name),
});

const template = route({
  endpoint: 'GET /api/v1/templates/{name}',
  summary: 'A blank CSV file for a list that the organization keeps itself',
  access: 'signed-in',
  params: z.object({ name: z.enum(Object.keys(EXPORT_TEMPLATES) as (keyof typeof EXPORT_TEMPLATES)[]) }),
  response: 'text/csv',
  handle: ({ params: { name } }) =>
    new Response(EXPORT_TEMPLATES[name], {
      headers: {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': `attachment; filename="${name}.csv"`,
      },
    }),
});

export const sourceRoutes = [review, upload, remove, template] as const;
