import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { type RedactionSetup, redactionSettingsSchema } from '../../domain/redaction/settings.js';
import { LONGEST_TEXT, refuseLongText } from '../../domain/redaction/vault.js';
import { prepareRedactor } from '../../integrations/models/redactor.js';
import type { Settings } from '../../settings.js';
import { answerLines } from '../json-lines.js';
import { openStore } from '../servers/open.js';

/** Creates nothing. Unless CADRE_ORG chooses, the demo's names count too, since a new home holds no others. */
async function loadSetup(settings: Settings): Promise<RedactionSetup> {
  const none = { names: [], settings: redactionSettingsSchema.parse({}) };
  if (!settings.databaseUrl && !existsSync(join(settings.home, 'postgres', 'data'))) return none;

  const [{ db, close }, { DEMO_SLUG, listOrganizations }, { loadRedaction }] = await Promise.all([
    openStore(settings),
    import('../../store/organizations.js'),
    import('../../store/redaction.js'),
  ]);
  try {
    const organizations = await listOrganizations(db);
    const [own, demo] = [settings.organization, DEMO_SLUG].map((wanted) =>
      organizations.find(({ slug }) => slug === wanted),
    );
    const setups = await Promise.all(
      [own, settings.chosenOrganization ? undefined : demo].flatMap((each) =>
        each ? loadRedaction({ db, organizationId: each.id }) : [],
      ),
    );
    if (setups.length === 0)
      console.error(`There is no organization "${settings.organization}", so no names of its own are known.`);
    return { settings: (setups[0] ?? none).settings, names: setups.flatMap(({ names }) => names) };
  } finally {
    await close();
  }
}

async function* chunksOf(file: string | undefined): AsyncGenerator<string> {
  try {
    yield* (file && file !== '-' ? createReadStream(file) : process.stdin).setEncoding('utf8');
  } catch (cause) {
    throw new Fault('invalid', `Cannot read ${file ?? 'standard input'} (${(cause as NodeJS.ErrnoException).code}).`);
  }
}

export async function redact(
  settings: Settings,
  file: string | undefined,
  { jsonl }: { jsonl?: boolean },
): Promise<number> {
  const open = await prepareRedactor(await loadSetup(settings));
  if (jsonl) {
    return answerLines(chunksOf(file), {
      request: z.object({ text: z.string().max(LONGEST_TEXT) }),
      shape: '{text}',
      refuse: (error) => ({ error }),
      async answer({ text }) {
        const redactor = open();
        const masked = await redactor.inspect(text, 'prose');
        const restored = redactor.restore(masked.text);
        if ('problem' in restored) throw new Error(restored.problem);
        return { ...masked, restored: restored.text };
      },
    });
  }

  let text = '';
  for await (const chunk of chunksOf(file)) {
    text += chunk;
    refuseLongText(text);
  }
  if (/\0/.test(text))
    throw new Fault('invalid', 'That is not UTF-8 text, so the names in it cannot be found. Save it as UTF-8.');
  process.stdout.write(await open().mask(text, 'prose'));
  return 0;
}
