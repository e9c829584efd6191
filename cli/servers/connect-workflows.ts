import { deploymentId } from '../../store/deployment.js';
import { connectTemporal, keepHistories, registerSearchAttributes, taskQueueOf } from '../../temporal.config.js';
import { describeStarts } from '../telemetry/temporal-client.js';
import type { ConnectedStore } from './connect-store.js';
import type { Daemon } from './daemon.js';
import type { Closers, Servers, Store } from './open.js';
import { temporalAddresses } from './temporal.js';

const RETENTION_DAYS = 90;

export async function connectWorkflows(
  { settings, db, keyring, log }: ConnectedStore,
  embedded: Daemon | undefined,
  closers: Closers,
): Promise<Omit<Servers, keyof Store>> {
  const namespace = settings.temporalNamespace;
  const taskQueue = taskQueueOf(await deploymentId(db));
  const own = embedded && (await temporalAddresses(settings.home, embedded));
  const temporalTarget = own
    ? { namespace, address: own.address }
    : {
        namespace,
        address: settings.temporalAddress as string,
        apiKey: settings.temporalApiKey,
        tls: settings.temporalTls,
      };
  const temporal = await connectTemporal(temporalTarget, keyring, { workflow: [describeStarts] });
  closers.push(() => temporal.connection.close());

  if (own) await keepHistories(temporal, RETENTION_DAYS);
  if (!(await registerSearchAttributes(temporal))) {
    log.warn('Temporal does not let Cadre register its search attributes. An operator must add them.');
  }
  const temporalUiUrl = settings.temporalUiUrl ?? own?.uiUrl;
  return { temporal, temporalTarget, temporalAddress: temporalTarget.address, temporalUiUrl, namespace, taskQueue };
}
