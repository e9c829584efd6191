import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { Fault } from './domain/errors.js';
import type { Route } from './domain/models/connection.js';
import { providerAt } from './domain/models/providers.js';
import { ENVIRONMENT, ENVIRONMENT_EMBEDDING } from './domain/models/routing.js';
import { endpointOf, type PrivateHost } from './domain/private-hosts.js';
import { tracingOf } from './domain/tracing-setup.js';
import type { Settings } from './settings/shape.js';
import { parseVariables, type Variables } from './settings/variables.js';

export type { Settings, TlsFiles } from './settings/shape.js';

const require = createRequire(import.meta.url);

/** The folder that holds package.json, whether this module runs from source, compiled or bundled. */
export const packageRoot: string = dirname(require.resolve('#package'));

const GIT_VARIABLES = /^(https_proxy|no_proxy|GIT_SSL_CAINFO)$/i;

const MODEL = { id: ENVIRONMENT, name: "The server's model" };
const EMBEDDER = { id: ENVIRONMENT_EMBEDDING, name: "The server's embedding model", embeds: true };

/** Whoever sets it has signed for it. */
function modelOf(
  known: Pick<Route, 'id' | 'name' | 'embeds'>,
  url: string | undefined,
  model: string,
  { provider, ...options }: Variables['CADRE_MODEL_OPTIONS'],
): Route | undefined {
  if (!url) return undefined;
  return { ...known, provider: providerAt(url, provider), url, model, options, signed: true };
}

function withPassword(url: string | undefined, file: string | undefined): string | undefined {
  if (!url || !file) return url;
  try {
    const password = encodeURIComponent(readFileSync(file, 'utf8').replace(/\r?\n$/, ''));
    return Object.assign(new URL(url), { password }).href;
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    const problem = syscall ? `must be a file that Cadre can read (${code})` : 'needs a host in DATABASE_URL';
    throw new Fault('invalid', `DATABASE_PASSWORD_FILE ${problem}.`);
  }
}

/** An address that the operator has set needs no second mention. */
function privateHostsOf(data: Variables): PrivateHost[] | undefined {
  const own = [data.CADRE_MODEL_URL, data.CADRE_EMBEDDING_URL, data.SLACK_API_URL, data.SMTP_URL];
  const listed = data.CADRE_PRIVATE_HOSTS as PrivateHost[] | undefined;
  return listed && [...listed, ...own.flatMap((url) => (url ? endpointOf(url) : []))];
}

export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim()));
  const data = parseVariables(given);
  const { TEMPORAL_TLS_CERT: cert, TEMPORAL_TLS_KEY: key, TEMPORAL_TLS_CA: ca } = data;
  const serverName = data.TEMPORAL_TLS_SERVER_NAME;
  const temporalTlsFiles = cert || ca || serverName ? { cert, key, ca, serverName } : undefined;
  if (temporalTlsFiles && data.TEMPORAL_TLS === false)
    throw new Fault('invalid', 'TEMPORAL_TLS must be true or unset while a certificate or a server name is set.');

  return {
    home: data.CADRE_HOME,
    organization: data.CADRE_ORG,
    chosenOrganization: given.CADRE_ORG,
    host: data.HOST,
    port: data.PORT,
    tls: data.CADRE_TLS_CERT
      ? { cert: data.CADRE_TLS_CERT, key: data.CADRE_TLS_KEY, ca: data.CADRE_TLS_CLIENT_CA }
      : undefined,
    trustProxy: data.CADRE_TRUST_PROXY,
    drainSeconds: data.CADRE_DRAIN_SECONDS,
    url: data.CADRE_URL,
    keys: data.CADRE_KEYS ?? { file: join(data.CADRE_HOME, 'keys') },
    backups: {
      folder: data.CADRE_BACKUPS ?? join(data.CADRE_HOME, 'backups'),
      time: data.CADRE_BACKUP_TIME,
      kept: data.CADRE_BACKUPS_KEPT,
    },
    logLevel: data.CADRE_LOG_LEVEL,
    logTo: data.CADRE_LOG_TO,
    monitor:
      data.CADRE_METRICS_PORT === undefined
        ? undefined
        : { host: data.CADRE_METRICS_HOST, port: data.CADRE_METRICS_PORT },
    tracing: tracingOf(given),
    parserStallSeconds: data.CADRE_PARSER_SECONDS,
    privateHosts: privateHostsOf(data),
    toolPrograms: data.CADRE_TOOL_PROGRAMS,
    databaseUrl: withPassword(data.DATABASE_URL, data.DATABASE_PASSWORD_FILE),
    temporalAddress: data.TEMPORAL_ADDRESS,
    temporalNamespace: data.TEMPORAL_NAMESPACE,
    temporalApiKey: data.TEMPORAL_API_KEY,
    temporalTls: data.TEMPORAL_TLS,
    temporalTlsFiles,
    temporalUiUrl: data.TEMPORAL_UI_URL,
    temporalBinary: data.CADRE_TEMPORAL_BIN,
    temporalReleases: data.CADRE_TEMPORAL_RELEASES,
    slackToken: data.SLACK_BOT_TOKEN,
    slackApiUrl: data.SLACK_API_URL,
    slackSigningSecret: data.SLACK_SIGNING_SECRET,
    slackAppToken: data.SLACK_APP_TOKEN,
    slackChannels: data.SLACK_CHANNELS,
    smtpUrl: data.SMTP_URL,
    smtpFrom: data.SMTP_FROM,
    model: modelOf(MODEL, data.CADRE_MODEL_URL, data.CADRE_MODEL, data.CADRE_MODEL_OPTIONS),
    modelKey: data.CADRE_MODEL_KEY,
    embedder: modelOf(EMBEDDER, data.CADRE_EMBEDDING_URL, data.CADRE_EMBEDDING_MODEL, data.CADRE_EMBEDDING_OPTIONS),
    embedderKey: data.CADRE_EMBEDDING_KEY,
    cache: join(data.XDG_CACHE_HOME, 'cadre'),
    programFolders: data.PATH.split(delimiter).filter(Boolean),
    gitEnvironment: Object.fromEntries(Object.entries(given).filter(([name]) => GIT_VARIABLES.test(name))),
  };
}
