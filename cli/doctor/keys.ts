import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { DAY_MS } from '../../domain/calendar.js';
import { counted } from '../../domain/report/words.js';
import type { Settings } from '../../settings.js';
import { countUnopened } from '../../store/ailments.js';
import type { Database } from '../../store/database.js';
import { listKeyChecks } from '../../store/deployment.js';
import { keyringFor } from '../servers/keyring-file.js';
import { failure, ok, type Verdict, warning } from './finding.js';

const RENEW_WITHIN_MS = 30 * DAY_MS;

export async function checkKeys(settings: Settings, db: Database | undefined): Promise<Verdict> {
  const { keys } = settings;
  const checks = db ? await listKeyChecks(db) : [];
  // Asked for now, it would be made.
  if ('file' in keys && checks.length === 0 && !existsSync(keys.file)) {
    const advice =
      'The first start makes one. If there is data already, restore its keyring, or point CADRE_KEYS at it.';
    return warning(`There is no keyring at ${keys.file}.`, advice);
  }
  const keyring = keyringFor(settings, checks, 'database');
  const unopened = db ? await countUnopened(db, keyring) : 0;
  if (unopened > 0) {
    const advice = 'Restore a backup, or connect those sources, models and channels again in the portal.';
    return failure(`The keyring does not open ${counted(unopened, 'stored credential')}.`, advice);
  }
  if ('file' in keys && statSync(keys.file).mode & 0o004)
    return warning('Any user of this machine may read the keyring.', `Run: chmod 600 ${keys.file}`);

  const kind = keyring.full ? 'The full keyring' : "The API's keyring";
  if (!db) return ok(`${kind} can be read. It was not compared with the database.`);
  const opens = keyring.full
    ? 'opens every credential'
    : "opens no credential, by design. A worker's would check those";
  return ok(`${kind} is this database's, and ${opens}.`);
}

/** Gives nothing where no certificate is set. */
export function checkCertificates({ tls, temporalTlsFiles }: Settings): Verdict[] {
  const files = Object.entries({ CADRE_TLS_CERT: tls?.cert, TEMPORAL_TLS_CERT: temporalTlsFiles?.cert });
  return files.flatMap(([name, file]) => {
    if (!file) return [];
    const ends = new Date(new X509Certificate(readFileSync(file)).validTo);
    const [left, day] = [ends.getTime() - Date.now(), ends.toISOString().slice(0, 10)];
    const advice = 'Renew it and restart Cadre, as docs/deployment.md says under Renewing.';
    if (left <= 0) return failure(`${name} ended on ${day}.`, advice);
    return left < RENEW_WITHIN_MS ? warning(`${name} ends on ${day}.`, advice) : ok(`${name} lasts until ${day}.`);
  });
}
