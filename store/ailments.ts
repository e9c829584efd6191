import type { Keyring } from '../domain/keyring.js';
import { openCredential } from './credentials.js';
import type { Database } from './database.js';
import { unsealSecret } from './secrets.js';

/** What Cadre has recorded as wrong with a connection, and has not yet seen mended. */
export interface Ailment {
  organization: string;
  kind: 'source_dead' | 'source' | 'tool_server' | 'alert' | 'dead' | 'unknown';
  /** A connection's name, an alert's title, or a channel. */
  subject: string;
  detail: string;
}

const CONNECTION_ALERTS = ['breaker_open', 'model_refused', 'redactor_failed', 'skills_unread', 'tracker_unread'];
const MOST = 50;

/** Across organizations, for whoever runs the server. */
export function listAilments(db: Database): Promise<Ailment[]> {
  return db.$queryRaw`
    SELECT organization.slug AS organization, kind, subject, detail FROM (
      SELECT link."organizationId", CASE status WHEN 'dead' THEN 'source_dead' ELSE 'source' END AS kind,
        name AS subject, message AS detail
      FROM "SourceLink" link JOIN "Connection" connection ON connection.id = "connectionId" WHERE status <> 'ok'
      UNION ALL SELECT "organizationId", 'tool_server', name, problem FROM "ToolServer" WHERE problem IS NOT NULL
      UNION ALL SELECT "organizationId", 'alert', title, message FROM "Alert"
        WHERE "resolvedAt" IS NULL AND kind = ANY(${CONNECTION_ALERTS})
      UNION ALL SELECT "organizationId", status::text, channel::text, count(*)::text FROM "Delivery"
        WHERE status IN ('dead', 'unknown') GROUP BY 1, 2, 3
    ) found JOIN "Organization" organization ON organization.id = "organizationId"
    ORDER BY kind IN ('source_dead', 'alert') DESC, 1, 2, 3 LIMIT ${MOST}`;
}

/** Stored credentials that this keyring should open, and does not. */
export async function countUnopened(db: Database, keyring: Keyring): Promise<number> {
  const opened = await Promise.allSettled(
    (await db.credential.findMany()).map(async (row) => {
      openCredential(keyring, row);
      if (keyring.full && row.forWorkers !== null) await unsealSecret(keyring, row);
    }),
  );
  return opened.filter(({ status }) => status === 'rejected').length;
}
