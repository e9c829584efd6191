import type { Settings } from '../../settings.js';
import { deploymentId } from '../../store/deployment.js';
import {
  connectTemporal,
  keepHistories,
  registerSearchAttributes,
  searchAttributesProblem,
  type TemporalTarget,
  taskQueueOf,
} from '../../temporal.config.js';
import { describeStarts } from '../telemetry/temporal-client.js';
import { readCertificates } from './certificates.js';
import type { ConnectedStore } from './connect-store.js';
import type { Daemon } from './daemon.js';
import type { Closers, Servers, Store } from './open.js';
import { temporalAddresses } from './temporal.js';

const RETENTION_DAYS = 90;

function tlsOf({ temporalTls, temporalTlsFiles: files }: Settings): TemporalTarget['tls'] {
  if (!files) return temporalTls;
  const variables = { cert: 'TEMPORAL_TLS_CERT', key: 'TEMPORAL_TLS_KEY', ca: 'TEMPORAL_TLS_CA' };
  const { cert, key, ca } = readCertificates(files, variables);
  return {
    clientCertPair: cert && key && { crt: cert, key },
    serverRootCACertificate: ca,
    serverNameOverride: files.serverName,
  };
}

export function outsideTemporal(settings: Settings): TemporalTarget {
  const { temporalNamespace: namespace, temporalAddress, temporalApiKey: apiKey } = settings;
  return { namespace, address: temporalAddress as string, apiKey, tls: tlsOf(settings) };
}

export async function connectWorkflows(
  { settings, db, keyring, log }: ConnectedStore,
  embedded: Daemon | undefined,
  closers: Closers,
): Promise<Omit<Servers, keyof Store>> {
  const namespace = settings.temporalNamespace;
  const taskQueue = taskQueueOf(await deploymentId(db));
  const own = embedded && (await temporalAddresses(settings.home, embedded));
  const temporalTarget = own ? { namespace, address: own.address } : outsideTemporal(settings);
  const temporal = await connectTemporal(temporalTarget, keyring, { workflow: [describeStarts] });
  closers.push(() => temporal.connection.close());

  if (own) await keepHistories(temporal, RETENTION_DAYS);
  const lack = (await registerSearchAttributes(temporal)) ? undefined : await searchAttributesProblem(temporal);
  if (lack) {
    // The portal works without them, and what it commits is started once they are there.
    log.warn(`${lack.problem} ${lack.advice}`);
    console.error(`${lack.problem}\n${lack.advice}`);
  }
  const temporalUiUrl = settings.temporalUiUrl ?? own?.uiUrl;
  return {
    temporal,
    temporalTarget,
    temporalAddress: temporalTarget.address,
    temporalUiUrl,
    namespace,
    taskQueue,
    lacksSearchAttributes: lack !== undefined,
  };
}
