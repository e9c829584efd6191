import { DateTime } from 'luxon';
import { z } from 'zod';
import type { SourceAdapter, SourceContext } from '../adapter.js';
import { exportsAdapter } from '../exports/index.js';
import { type ExportFile, readExports } from '../exports/read-exports.js';
import { DEMO_ORGANIZATION_NAME, demoAgency } from './cast.js';
import { downloadExports } from './download.js';

/** The anchor is the day on which the demo was created. Its story comes to a head then. */
const configSchema = z.strictObject({ anchor: z.iso.date() });

type Config = z.infer<typeof configSchema>;

interface Session extends Config {
  context: SourceContext;
}

/** An invented agency's exports, as downloaded on the run's date. They are read like anybody else's. */
export const demoAdapter: SourceAdapter<Config, Session, ExportFile[]> = {
  metadata: { type: 'demo', label: 'Demo data', kinds: exportsAdapter.metadata.kinds, config: configSchema },
  connect: async ({ anchor }, context) => ({ anchor, context }),
  healthCheck: async () => ({ ok: true, message: `Invented exports of ${DEMO_ORGANIZATION_NAME}` }),
  fetch: async ({ anchor, context: { date, settings } }, query) => {
    const modifiedAt = DateTime.fromISO(`${date}T06:00`, { zone: settings.timeZone }).toJSDate();
    const files = Object.entries(downloadExports(demoAgency(anchor), date, query?.kind));
    return files.map(([name, text]) => ({ name, bytes: Buffer.from(text), modifiedAt }));
  },
  // QuickBooks and Jira are set to US formats here, whatever the organization prefers.
  transform: (files, context) =>
    readExports(files, {
      ...context,
      settings: { ...context.settings, dateOrder: 'month-first', decimalMark: 'point' },
    }),
};
