import { z } from 'zod';
import { NAME_KINDS } from '../../domain/redaction/contract.js';
import { type RedactionSetup, redactionSettingsSchema } from '../../domain/redaction/settings.js';
import { findWithPresidio } from '../../integrations/models/presidio.js';
import { prepareRedactor } from '../../integrations/models/redactor.js';
import { loadRedaction, recordRefusal, saveRedactionSettings } from '../../store/redaction.js';
import { route } from '../frame/route.js';

const LONGEST_TRIAL = 20_000;

/** Loaded on first use, with its word lists. */
const recallRules = () => import('../../domain/redaction/recall.js');

const standingSchema = z.object({
  settings: redactionSettingsSchema,
  known: z.record(z.enum(NAME_KINDS), z.int()).describe('How many names of each kind are masked'),
  recall: z.array(
    z.object({
      kind: z.string(),
      title: z.string(),
      tried: z.int(),
      masked: z.int(),
      met: z.boolean().describe('Whether it reaches the threshold'),
      missed: z.array(z.string()).describe('The first few that were not masked'),
    }),
  ),
});

async function standingOf(setup: RedactionSetup): Promise<z.input<typeof standingSchema>> {
  const { measureRecall, meets } = await recallRules();
  const { settings } = setup;
  const names = [...setup.names, ...settings.extraNames];
  const count = (kind: string): number =>
    new Set(names.filter((each) => each.kind === kind).map(({ name }) => name.toLowerCase())).size;
  return {
    settings,
    known: {
      person: count('person'),
      client: count('client'),
      project: count('project'),
      organization: count('organization'),
    },
    recall: measureRecall(setup).map((recall) => ({ ...recall, met: meets(recall, settings.threshold) })),
  };
}

const get = route({
  endpoint: 'GET /api/v1/redaction',
  summary: "The redaction settings, and their recall on the organization's own names and on seeded examples",
  access: 'organization.manage',
  over: 'organization',
  response: standingSchema,
  handle: async ({ scope }) => standingOf(await loadRedaction(scope)),
});

const replace = route({
  endpoint: 'PUT /api/v1/redaction',
  summary: 'Replaces the redaction settings, unless recall would fall below the threshold',
  access: 'organization.manage',
  over: 'organization',
  body: redactionSettingsSchema,
  response: standingSchema,
  async handle({ scope, body: settings }) {
    const current = await loadRedaction(scope);
    const refusal = (await recallRules()).refusalOf(current, settings);
    if (refusal) {
      await recordRefusal(scope, refusal.details);
      throw refusal;
    }
    // A server that does not answer would stop every model call.
    const { presidioUrl } = settings;
    if (presidioUrl && presidioUrl !== current.settings.presidioUrl) await findWithPresidio(presidioUrl, ['A test.']);
    await saveRedactionSettings(scope, settings);
    return standingOf({ ...current, settings });
  },
});

const trial = route({
  endpoint: 'POST /api/v1/redaction/trial',
  summary: 'Masks a text as it would be masked for a model. Nothing is kept',
  access: 'organization.manage',
  over: 'organization',
  body: z.object({ text: z.string().max(LONGEST_TRIAL) }),
  response: z.object({
    text: z.string(),
    placeholders: z.array(z.object({ placeholder: z.string(), original: z.string() })),
  }),
  async handle({ scope, body }) {
    const redactor = (await prepareRedactor(await loadRedaction(scope)))();
    const text = await redactor.mask(body.text, 'prose');
    return { text, placeholders: redactor.entries().map(([placeholder, original]) => ({ placeholder, original })) };
  },
});

export const redactionRoutes = [get, replace, trial] as const;
