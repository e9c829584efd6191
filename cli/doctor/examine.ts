import { readSettings, type Settings } from '../../settings.js';
import { inTime } from '../in-time.js';
import { checkAddresses, checkConnections, checkPortal } from './connections.js';
import { check, type Finding, failure, ok, PATIENCE_MS, skipped } from './finding.js';
import { checkCertificates, checkKeys } from './keys.js';
import { checkBackups, checkDisk, checkSandbox } from './machine.js';
import { visitPostgres, visitTemporal } from './servers.js';
import { checkOutput, checkSchedules, checkWorkers } from './work.js';

/** For checks whose work grows with the deployment, or that start a process on a machine that may be busy. */
const LONGER_MS = 30_000;

async function examineDeployment(settings: Settings): Promise<Finding[]> {
  const [postgres, workflows] = await Promise.all([visitPostgres(settings), visitTemporal(settings)]);
  const { temporal } = workflows;
  const deployment = postgres.db && (await inTime(postgres.db.deployment.findFirst(), PATIENCE_MS).catch(() => null));
  const { db } = postgres;
  const unstarted = failure(
    'No worker has used this database, or it cannot be read.',
    'Run cadre start, or cadre worker.',
  );
  const noDatabase = skipped('It needs the database.');
  const lacking = !db ? noDatabase : !deployment ? unstarted : skipped('It needs Temporal.');
  const both = db && deployment && temporal;
  const rest = await Promise.all([
    check('keys', () => checkKeys(settings, db), 'Restore the keyring, or point CADRE_KEYS at it.', LONGER_MS),
    check('workers', () => (both ? checkWorkers(temporal, deployment) : lacking)),
    check(
      'schedules',
      () => (both ? checkSchedules(db, temporal, deployment, settings) : lacking),
      undefined,
      LONGER_MS,
    ),
    check('output', () => (db && deployment ? checkOutput(db, deployment) : lacking), undefined, LONGER_MS),
    check('portal', () => (db || settings.url ? checkPortal(settings.url ?? deployment?.url) : noDatabase)),
    check('connections', () => (db ? checkConnections(db) : noDatabase)),
    check('backups', () => checkBackups(settings, db), 'Take another: cadre backup'),
  ]);
  return [...postgres.findings, ...workflows.findings, ...rest.flat()];
}

/** It starts no server, applies no migration and makes no file. What does not depend on a server is checked meanwhile. */
export async function examine(): Promise<Finding[]> {
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    const problems = (error as Error).message.split('\n');
    return problems.map((problem) => ({
      check: 'settings',
      ...failure(problem, 'Correct that variable, or unset it.'),
    }));
  }
  const findings = await Promise.all([
    check('settings', () => ok('All are valid.')),
    examineDeployment(settings),
    check('addresses', () => checkAddresses(settings)),
    check('certificates', () => checkCertificates(settings), 'Check CADRE_TLS_CERT and TEMPORAL_TLS_CERT.'),
    check(
      'sandbox',
      () => checkSandbox(settings),
      'Check the limits on memory and processes, or install Cadre again.',
      LONGER_MS,
    ),
    check('disk', () => checkDisk(settings)),
  ]);
  return findings.flat();
}
