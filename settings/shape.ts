import type { Route } from '../domain/models/connection.js';
import type { PrivateHost } from '../domain/private-hosts.js';
import type { Tracing } from '../domain/tracing-setup.js';
import type { Variables } from './variables.js';

/** The paths of PEM files. `ca` holds the authorities that the other side's certificate may come from. */
export interface TlsFiles {
  cert: string | undefined;
  key: string | undefined;
  ca: string | undefined;
}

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
  logLevel: Variables['CADRE_LOG_LEVEL'];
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
