import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import {
  mailAddress,
  slackApiUrl,
  slackAppToken,
  slackChannelId,
  slackSigningSecret,
  slackToken,
  smtpUrl,
} from './domain/channel-setup.js';
import { Fault } from './domain/errors.js';
import { modelKey, modelName, modelOptionsSchema, modelUrl, type Route } from './domain/models/connection.js';
import { parseJson } from './domain/models/json.js';
import { PROVIDERS, providerAt } from './domain/models/providers.js';
import { ENVIRONMENT, ENVIRONMENT_EMBEDDING } from './domain/models/routing.js';
import { endpointOf, type PrivateHost, readPrivateHost } from './domain/private-hosts.js';
import { type Tracing, tracingOf } from './domain/tracing-setup.js';

const require = createRequire(import.meta.url);

/** The folder that holds package.json, whether this module runs from source, compiled or bundled. */
export const packageRoot: string = dirname(require.resolve('#package'));

/** A shell leaves `~` as it is inside quotes and in an env file. */
function absolute(path: string): string {
  return resolve(path.replace(/^~(?=\/|$)/, homedir()));
}

const path = z.string().transform(absolute);
const webAddress = z
  .url({ protocol: /^https?$/, error: 'must be an address such as https://cadre.example.com' })
  .transform((url) => url.replace(/\/+$/, ''));
const port = z
  .string()
  .refine((value) => /^\d+$/.test(value) && Number(value) <= 65_535, 'must be a number from 0 to 65535')
  .transform(Number);
const modelOptions = z
  .string()
  .transform((text): unknown => parseJson(text))
  .pipe(z.looseObject({}, 'must be JSON, such as {"contextTokens": 32768}'))
  .pipe(modelOptionsSchema.safeExtend({ provider: z.enum(PROVIDERS).optional() }))
  .prefault('{}');

const variables = z.object({
  CADRE_HOME: path.prefault('~/.cadre'),
  CADRE_ORG: z
    .string()
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,62}$/u, 'must be up to 63 letters, digits, hyphens, dots or underscores')
    .default('default'),
  CADRE_URL: webAddress.optional(),
  CADRE_KEYS: z
    .string()
    .refine((value) => !/^([\w+/-]{43}=|[\da-f]{64})$/.test(value), 'must be a file, or keys written as 1:BASE64')
    .transform((value) => (/^\d+:/.test(value) ? { text: value } : { file: absolute(value) }))
    .optional(),
  CADRE_BACKUPS: path.optional(),
  CADRE_BACKUP_TIME: z
    .string()
    .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a time of day in UTC, such as 03:30')
    .optional(),
  CADRE_BACKUPS_KEPT: z
    .string()
    .regex(/^[1-9]\d{0,3}$/, 'must be from 1 to 9999')
    .transform(Number)
    .default(7),
  CADRE_DRAIN_SECONDS: z
    .string()
    .refine((value) => /^\d+$/.test(value) && Number(value) <= 3600, 'must be from 0 to 3600')
    .transform(Number)
    .optional(),
  CADRE_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('info'),
  CADRE_LOG_TO: z.enum(['file', 'stdout'], 'must be file or stdout').default('file'),
  CADRE_METRICS_PORT: port.optional(),
  CADRE_METRICS_HOST: z.string().default('127.0.0.1'),
  CADRE_MODEL_URL: modelUrl.optional(),
  // A server with one model, such as llama.cpp, takes any name.
  CADRE_MODEL: modelName.default('default'),
  CADRE_MODEL_KEY: modelKey.optional(),
  CADRE_MODEL_OPTIONS: modelOptions,
  CADRE_EMBEDDING_URL: modelUrl.optional(),
  CADRE_EMBEDDING_MODEL: modelName.default('default'),
  CADRE_EMBEDDING_KEY: modelKey.optional(),
  CADRE_EMBEDDING_OPTIONS: modelOptions,
  CADRE_PARSER_SECONDS: z
    .string()
    .refine((value) => /^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= 120, 'must be from 1 to 120')
    .transform(Number)
    .default(20),
  CADRE_PRIVATE_HOSTS: z
    .string()
    .transform((list) =>
      list
        .split(/[\s,]+/)
        .filter((entry) => entry && entry !== 'none')
        .map(readPrivateHost),
    )
    .refine((hosts) => hosts.every(Boolean), 'must be none, or a list such as ollama:11434,10.0.5.0/24,[fd00::1]')
    .optional(),
  CADRE_TOOL_PROGRAMS: z.stringbool('must be true or false').default(true),
  CADRE_TEMPORAL_BIN: path.optional(),
  CADRE_TEMPORAL_RELEASES: webAddress.default('https://github.com/temporalio/cli/releases/download'),
  CADRE_TLS_CERT: path.optional(),
  CADRE_TLS_KEY: path.optional(),
  CADRE_TLS_CLIENT_CA: path.optional(),
  CADRE_TRUST_PROXY: z.stringbool('must be true or false').default(false),
  PORT: port.optional(),
  HOST: z.string().default('127.0.0.1'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be an address such as postgresql://user:password@host:5432/cadre')
    .optional(),
  DATABASE_PASSWORD_FILE: path.optional(),
  TEMPORAL_ADDRESS: z
    .string()
    .regex(/^(\[[\da-f:]+\]|[\w.-]+)(:\d{1,5})?$/i, 'must be a host and port such as temporal.example.com:7233')
    .optional(),
  TEMPORAL_NAMESPACE: z.string().default('default'),
  TEMPORAL_API_KEY: z.string().optional(),
  TEMPORAL_TLS: z.stringbool('must be true or false').optional(),
  TEMPORAL_TLS_CERT: path.optional(),
  TEMPORAL_TLS_KEY: path.optional(),
  TEMPORAL_TLS_CA: path.optional(),
  TEMPORAL_TLS_SERVER_NAME: z
    .string()
    .regex(/^[\w.-]+$/, 'must be a host name, without a port')
    .optional(),
  TEMPORAL_UI_URL: webAddress.optional(),
  SLACK_BOT_TOKEN: slackToken.optional(),
  SLACK_API_URL: slackApiUrl.optional(),
  SLACK_SIGNING_SECRET: slackSigningSecret.optional(),
  SLACK_APP_TOKEN: slackAppToken.optional(),
  SLACK_CHANNELS: z
    .string()
    .transform((list) => [...new Set(list.split(/[\s,;]+/).filter(Boolean))])
    .refine(
      (ids) => ids.every((id) => slackChannelId.safeParse(id).success),
      "must be channels' ids with commas between them, such as C0123456789, not names",
    )
    .default([]),
  SMTP_URL: smtpUrl.optional(),
  SMTP_FROM: mailAddress.optional(),
  XDG_CACHE_HOME: path.prefault('~/.cache'),
  PATH: z.string().default(''),
});

/** Each of the first needs the second. */
const COMPANIONS = [
  ['CADRE_TLS_CERT', 'CADRE_TLS_KEY'],
  ['CADRE_TLS_KEY', 'CADRE_TLS_CERT'],
  ['CADRE_TLS_CLIENT_CA', 'CADRE_TLS_CERT'],
  ['DATABASE_PASSWORD_FILE', 'DATABASE_URL'],
  ['TEMPORAL_TLS_CERT', 'TEMPORAL_TLS_KEY'],
  ['TEMPORAL_TLS_KEY', 'TEMPORAL_TLS_CERT'],
] as const;

/** The paths of PEM files. `ca` holds the authorities that the other side's certificate may come from. */
export interface TlsFiles {
  cert: string | undefined;
  key: string | undefined;
  ca: string | undefined;
}

const GIT_VARIABLES = /^(https_proxy|no_proxy|GIT_SSL_CAINFO)$/i;

export interface Settings {
  home: string;
  /** The slug of the organization that commands apply to. */
  organization: string;
  /** Unset when CADRE_ORG is, which lets `cadre start` choose the demo. */
  chosenOrganization: string | undefined;
  host: string;
  port: number | undefined;
  /** With these the API speaks HTTPS, and with `ca` only to a client that has a certificate. */
  tls: TlsFiles | undefined;
  /** Whether X-Forwarded-For tells the client's address. */
  trustProxy: boolean;
  /** How long requests and activities get to finish at a stop. Unset, it depends on the command. */
  drainSeconds: number | undefined;
  /** The address that links in messages use. */
  url: string | undefined;
  keys: { text: string } | { file: string };
  /** With a `time`, in UTC, one is taken each day. */
  backups: { folder: string; time: string | undefined; kept: number };
  logLevel: z.output<typeof variables>['CADRE_LOG_LEVEL'];
  /** Of a server. Any other command keeps standard output for its own. */
  logTo: 'file' | 'stdout';
  /** Where a server answers `/metrics` and `/health`, apart from the API. */
  monitor: { host: string; port: number } | undefined;
  tracing: Tracing | undefined;
  /** How long an attachment's parser may go without progress. */
  parserStallSeconds: number;
  /** The only private addresses that Cadre connects to for an organization. Unset, there is no such limit. */
  privateHosts: PrivateHost[] | undefined;
  /** Whether a tool server may be a program that Cadre starts. */
  toolPrograms: boolean;
  databaseUrl: string | undefined;
  temporalAddress: string | undefined;
  temporalNamespace: string;
  temporalApiKey: string | undefined;
  temporalTls: boolean | undefined;
  temporalTlsFiles: (TlsFiles & { serverName: string | undefined }) | undefined;
  temporalUiUrl: string | undefined;
  temporalBinary: string | undefined;
  temporalReleases: string;
  /** Slack's and the mail server's apply to `organization` alone. */
  slackToken: string | undefined;
  slackApiUrl: string | undefined;
  slackSigningSecret: string | undefined;
  slackAppToken: string | undefined;
  slackChannels: string[];
  smtpUrl: string | undefined;
  smtpFrom: string | undefined;
  /** For `organization`, and for the demo while CADRE_ORG is unset. */
  model: Route | undefined;
  modelKey: string | undefined;
  /** For the same organizations. */
  embedder: Route | undefined;
  embedderKey: string | undefined;
  /** Shared by all homes. */
  cache: string;
  programFolders: string[];
  /** All that `git` is told of the environment, beside PATH. */
  gitEnvironment: Record<string, string | undefined>;
}

const MODEL = { id: ENVIRONMENT, name: "The server's model" };
const EMBEDDER = { id: ENVIRONMENT_EMBEDDING, name: "The server's embedding model", embeds: true };

/** Whoever sets it has signed for it. */
function modelOf(
  known: Pick<Route, 'id' | 'name' | 'embeds'>,
  url: string | undefined,
  model: string,
  { provider, ...options }: z.output<typeof modelOptions>,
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
function privateHostsOf(data: z.output<typeof variables>): PrivateHost[] | undefined {
  const own = [data.CADRE_MODEL_URL, data.CADRE_EMBEDDING_URL, data.SLACK_API_URL, data.SMTP_URL];
  const listed = data.CADRE_PRIVATE_HOSTS as PrivateHost[] | undefined;
  return listed && [...listed, ...own.flatMap((url) => (url ? endpointOf(url) : []))];
}

export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim()));
  const { data, error } = variables.safeParse(given);
  // Values stay out of the message, because some hold passwords.
  if (error)
    throw new Fault('invalid', error.issues.map((issue) => `${issue.path.join()} ${issue.message}.`).join('\n'));
  for (const [name, companion] of COMPANIONS)
    if (data[name] && !data[companion]) throw new Fault('invalid', `${name} must be set together with ${companion}.`);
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
