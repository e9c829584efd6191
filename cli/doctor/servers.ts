import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@temporalio/client';
import { Fault } from '../../domain/errors.js';
import { generateKeys, parseKeyring } from '../../domain/keyring.js';
import { counted } from '../../domain/report/words.js';
import type { Settings } from '../../settings.js';
import { type Database, openDatabase } from '../../store/database.js';
import { inspectSchema } from '../../store/migrate.js';
import { connectTemporal, searchAttributesProblem } from '../../temporal.config.js';
import { databaseUrlOf } from '../servers/connect-store.js';
import { outsideTemporal } from '../servers/connect-workflows.js';
import { type Daemon, type DaemonName, recordedDaemon } from '../servers/daemon.js';
import { isAlive } from '../servers/processes.js';
import { temporalAddresses } from '../servers/temporal.js';
import { check, type Finding, failure, failureOf, ok, skipped, type Verdict } from './finding.js';
import { whyUnreachable } from './reach.js';

/** Any other command would start it, or make its folder. */
function embedded({ home }: Settings, name: DaemonName): Daemon {
  const daemon = existsSync(join(home, 'run')) ? recordedDaemon(home, name) : undefined;
  if (daemon && isAlive(daemon)) return daemon;
  const advice = daemon
    ? `Run cadre start, and if it does not stay up, read logs/${name}.log in the home.`
    : 'Run cadre start, or give this command the CADRE_HOME, DATABASE_URL and TEMPORAL_ADDRESS that Cadre runs with.';
  throw new Fault('unavailable', `The embedded server of ${home} is not running. ${advice}`);
}

function schemaVerdict(pending: string[] | Fault): Verdict {
  if (pending instanceof Fault) return failureOf(pending, 'Restore a backup.');
  if (pending.length === 0) return ok('The database is up to date.');
  const advice = 'Take a backup with the release that is running, and then run: cadre migrate';
  return failure(`The database lacks ${counted(pending.length, 'migration')} of this release.`, advice);
}

/** Gives the database only if this release can read it. */
export async function visitPostgres(settings: Settings): Promise<{ findings: Finding[]; db?: Database }> {
  let schema = skipped('It needs PostgreSQL.');
  let db: Database | undefined;
  async function look(): Promise<Verdict> {
    const url = await databaseUrlOf(settings, settings.databaseUrl ? undefined : embedded(settings, 'postgres'));
    const { version, writable, pending } = await inspectSchema(url);
    schema = schemaVerdict(pending);
    if (schema.status === 'ok') db = openDatabase(url, () => {});
    if (writable) return ok(`Version ${version} answers.`);
    return failure('The database is read-only.', 'Point DATABASE_URL at the primary, or free its disk if that is why.');
  }
  const findings = await check('postgres', look, 'Check that it is running and not overloaded, and DATABASE_URL.');
  return { findings: [...findings, { check: 'migrations', ...schema }], db };
}

export async function visitTemporal(settings: Settings): Promise<{ findings: Finding[]; temporal?: Client }> {
  const advice = 'Check that it is running and not overloaded, and TEMPORAL_ADDRESS.';
  let temporal: Client | undefined;
  async function look(): Promise<Verdict> {
    const own = !settings.temporalAddress && (await temporalAddresses(settings.home, embedded(settings, 'temporal')));
    const target = own ? { namespace: settings.temporalNamespace, address: own.address } : outsideTemporal(settings);
    // A gRPC client would go on trying for ten seconds.
    const why = await whyUnreachable(`grpc://${target.address}`);
    if (why) return failure(why, advice);
    // No check reads a payload, so any keyring will do when the real one is what is broken.
    temporal = await connectTemporal(target, parseKeyring(generateKeys()));
    const lack = await searchAttributesProblem(temporal);
    if (lack) return failure(lack.problem, lack.advice);
    return ok(`It answers at ${target.address}, with the namespace "${target.namespace}".`);
  }
  return { findings: await check('temporal', look, advice), temporal };
}
