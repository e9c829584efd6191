import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import {
  mailAddress,
  slackApiUrl,
  slackAppToken,
  slackChannelId,
  slackSigningSecret,
  slackToken,
  smtpUrl,
} from '../domain/channel-setup.js';
import { Fault } from '../domain/errors.js';
import { modelKey, modelName, modelOptionsSchema, modelUrl } from '../domain/models/connection.js';
import { parseJson } from '../domain/models/json.js';
import { PROVIDERS } from '../domain/models/providers.js';
import { readPrivateHost } from '../domain/private-hosts.js';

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

export type Variables = z.output<typeof variables>;

/** Each of the first needs the second. */
const COMPANIONS = [
  ['CADRE_TLS_CERT', 'CADRE_TLS_KEY'],
  ['CADRE_TLS_KEY', 'CADRE_TLS_CERT'],
  ['CADRE_TLS_CLIENT_CA', 'CADRE_TLS_CERT'],
  ['DATABASE_PASSWORD_FILE', 'DATABASE_URL'],
  ['TEMPORAL_TLS_CERT', 'TEMPORAL_TLS_KEY'],
  ['TEMPORAL_TLS_KEY', 'TEMPORAL_TLS_CERT'],
] as const;

export function parseVariables(given: Record<string, string | undefined>): Variables {
  const { data, error } = variables.safeParse(given);
  // Values stay out of the message, because some hold passwords.
  if (error)
    throw new Fault('invalid', error.issues.map((issue) => `${issue.path.join()} ${issue.message}.`).join('\n'));
  for (const [name, companion] of COMPANIONS)
    if (data[name] && !data[companion]) throw new Fault('invalid', `${name} must be set together with ${companion}.`);
  return data;
}
