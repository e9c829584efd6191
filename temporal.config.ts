import { join } from 'node:path';
import { Client, type ClientInterceptors, Connection, type TLSConfig } from '@temporalio/client';
import { type DataConverter, defaultPayloadConverter } from '@temporalio/common';
import proto from '@temporalio/proto';
import { Fault } from './domain/errors.js';
import type { Keyring } from './domain/keyring.js';
import { createPayloadCodec } from './integrations/payload-codec.js';
import { refuseBadHandshake } from './integrations/temporal-handshake.js';
import { retryUntilClosed } from './integrations/temporal-retries.js';
import { packageRoot } from './settings.js';
import { failureConverter } from './workflows/failure-converter.js';
import { searchAttributes } from './workflows/policies.js';

// Retry policies and search attribute keys are in workflows/policies.ts, which the workflow bundle can import.

export interface TemporalTarget {
  address: string;
  namespace: string;
  apiKey?: string;
  tls?: boolean | TLSConfig;
}

const GRPC_ALREADY_EXISTS = 6;
const GRPC_INVALID_ARGUMENT = 3;
const GRPC_NOT_FOUND = 5;
const GRPC_NOT_ADMITTED = [7, 16]; // Permission denied and unauthenticated.
const GRPC_REFUSALS = [7, 12]; // Permission denied and unimplemented.
/** By default the waits between tries grow to two minutes, so a long outage would go on after Temporal was back. */
const RECONNECT = { 'grpc.max_reconnect_backoff_ms': 2000 };

export const workflowBundlePath: string = join(packageRoot, 'dist/workflow-bundle.js');

/** One queue per database, so that deployments that share a namespace do not take each other's tasks. */
export function taskQueueOf(deploymentId: string): string {
  return `cadre-${deploymentId}`;
}

export function workerDataConverter(keyring: Keyring): DataConverter {
  return {
    payloadCodecs: [createPayloadCodec(keyring)],
    failureConverterPath: join(packageRoot, 'dist/workflows/failure-converter.js'),
  };
}

/** Close it with `client.connection.close()`. */
export async function connectTemporal(
  target: TemporalTarget,
  keyring: Keyring,
  interceptors?: ClientInterceptors,
): Promise<Client> {
  const { namespace, ...options } = target;
  const connection = Connection.lazy({ ...options, channelArgs: RECONNECT, interceptors: [retryUntilClosed()] });
  const settled = new AbortController();
  try {
    await Promise.race([connection.ensureConnected(), refuseBadHandshake(target, settled.signal)]);
    await connection.workflowService.describeNamespace({ namespace });
  } catch (cause) {
    await connection.close();
    throw cause instanceof Fault ? cause : new Fault('unavailable', whyNotConnected(target, cause), { cause });
  } finally {
    settled.abort();
  }
  const payloadCodecs = [createPayloadCodec(keyring)];
  const dataConverter = { payloadConverter: defaultPayloadConverter, failureConverter, payloadCodecs };
  return new Client({ connection, namespace, dataConverter, interceptors });
}

function whyNotConnected({ address, namespace }: TemporalTarget, error: unknown): string {
  const code = grpcCode(error);
  if (code === GRPC_NOT_FOUND)
    return `Temporal at ${address} has no namespace "${namespace}". Create it, or set TEMPORAL_NAMESPACE.`;
  if (GRPC_NOT_ADMITTED.includes(code))
    return `Temporal at ${address} does not admit Cadre to the namespace "${namespace}". Check TEMPORAL_NAMESPACE, and TEMPORAL_API_KEY or TEMPORAL_TLS_CERT.`;
  return `Cannot connect to Temporal at ${address}: ${(error as Error).message}. Check TEMPORAL_ADDRESS, and that the server is running.`;
}

/** Adds those that the namespace lacks. False where only an operator may, as on Temporal Cloud. */
export async function registerSearchAttributes(client: Client): Promise<boolean> {
  const { operatorService } = client.connection as Connection;
  const { namespace } = client.options;
  const keyword = proto.temporal.api.enums.v1.IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD;
  try {
    const { customAttributes } = await operatorService.listSearchAttributes({ namespace });
    const missing = Object.values(searchAttributes).filter(({ name }) => !(name in customAttributes));
    if (missing.length === 0) return true;
    const types = Object.fromEntries(missing.map(({ name }) => [name, keyword]));
    await operatorService.addSearchAttributes({ namespace, searchAttributes: types });
    return true;
  } catch (error) {
    if (grpcCode(error) === GRPC_ALREADY_EXISTS) return true;
    if (GRPC_REFUSALS.includes(grpcCode(error))) return false;
    throw error;
  }
}

/** Without the operator service, a query is the way to learn whether an attribute exists. */
export async function searchAttributesProblem(
  client: Client,
): Promise<{ problem: string; advice: string } | undefined> {
  const lacked = Object.values(searchAttributes).map(({ name }) =>
    client.workflow.count(`${name} = "none"`).then(
      () => [],
      (error: unknown) => (grpcCode(error) === GRPC_INVALID_ARGUMENT ? [name] : []),
    ),
  );
  const missing = (await Promise.all(lacked)).flat();
  if (missing.length === 0) return undefined;
  const { namespace } = client.options;
  const flags = missing.map((name) => `--search-attribute ${name}=Keyword`).join(' ');
  return {
    problem: `The namespace "${namespace}" lacks the Keyword search attributes ${missing.join(', ')}, so no run can start.`,
    advice: `Cadre adds them as it starts, where it may. On Temporal Cloud, run: tcld namespace search-attributes add --namespace ${namespace} ${flags}`,
  };
}

/** Raises the namespace's retention to `days`, and never lowers it. */
export async function keepHistories(client: Client, days: number): Promise<void> {
  const { namespace } = client.options;
  const { config } = await client.workflowService.describeNamespace({ namespace });
  if (Number(config?.workflowExecutionRetentionTtl?.seconds ?? 0) >= days * 86_400) return;
  const workflowExecutionRetentionTtl = proto.google.protobuf.Duration.fromObject({ seconds: days * 86_400 });
  await client.workflowService.updateNamespace({ namespace, config: { workflowExecutionRetentionTtl } });
}

function grpcCode(error: unknown): number {
  // The client wraps the errors of some calls.
  const { code, cause } = error as { code?: unknown; cause?: { code?: unknown } };
  return Number(code ?? cause?.code);
}
