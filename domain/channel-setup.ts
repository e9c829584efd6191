import { z } from 'zod';

export interface SlackSetup {
  channel: 'slack';
  token: string;
  /** Unset for Slack's own address. */
  apiUrl?: string | undefined;
  /** With it, Slack can reach Cadre over HTTP. */
  signingSecret?: string | undefined;
  /** With it, Cadre connects to Slack in Socket Mode. */
  appToken?: string | undefined;
}

export interface EmailSetup {
  channel: 'email';
  /** Holds the password, if there is one. */
  url: string;
  from?: string | undefined;
}

/** What it takes to open a channel. It holds a secret, so it is never logged, audited or returned. */
export type ChannelSetup = SlackSetup | EmailSetup;

/** What the API needs in order to receive from Slack. It cannot post or read with that. */
export type SlackOutline = Omit<SlackSetup, 'token'>;

/** What the API may know of a channel. */
export type ChannelOutline = SlackOutline | { channel: 'email'; host: string; from: string };

export function outlineOf(setup: ChannelSetup): ChannelOutline {
  if (setup.channel === 'slack') {
    const { channel, apiUrl, signingSecret, appToken } = setup;
    return { channel, apiUrl, signingSecret, appToken };
  }
  const server = readSmtpUrl(setup.url);
  return { channel: 'email', host: `${server?.hostname}:${server?.port}`, from: senderOf(setup) };
}

/** The ways in which Slack can reach Cadre. With none, Cadre only sends. */
export function transportsOf(setup: ChannelOutline | null): ('socket' | 'http')[] {
  if (setup?.channel !== 'slack') return [];
  return [...(setup.appToken ? ['socket' as const] : []), ...(setup.signingSecret ? ['http' as const] : [])];
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/i.test(hostname);
}

export interface MailServer {
  hostname: string;
  port: number;
  /** TLS from the first byte, rather than by STARTTLS. */
  secure: boolean;
  login: { user: string; pass: string } | null;
}

/** Null also where an unescaped `/`, `?` or `#` in the password has made the user name look like the host. */
export function readSmtpUrl(text: string): MailServer | null {
  try {
    const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(text);
    if (!/^smtps?:$/.test(protocol) || !hostname || !/^\/?$/.test(pathname) || hash || search.includes('@'))
      return null;
    if (Boolean(username) !== Boolean(password)) return null;
    const secure = protocol === 'smtps:' || port === '465';
    const login = username ? { user: decodeURIComponent(username), pass: decodeURIComponent(password) } : null;
    return { hostname, port: Number(port || (secure ? 465 : 587)), secure, login };
  } catch {
    return null;
  }
}

/** One bare address: no display name, list, comment or line break. */
export const mailAddress = z
  .string()
  .trim()
  .max(254)
  .regex(z.regexes.html5Email, 'must be one email address, such as name@example.com');

export const smtpUrl = z
  .string()
  .trim()
  .max(2000)
  .refine(
    (text) => readSmtpUrl(text) !== null,
    'must be an address such as smtp://user:password@host:587, with / ? # and % in the password percent-encoded',
  );

function secret(what: string): z.ZodString {
  return z
    .string()
    .trim()
    .regex(/^[!-~]{1,500}$/, `must be ${what}`);
}

export const slackToken = secret('a bot token, such as xoxb-…');
export const slackAppToken = secret('an app-level token, such as xapp-…');
export const slackSigningSecret = secret("the app's signing secret");

/** A name can pass to another channel. An id cannot. */
export const slackChannelId = z
  .string()
  .regex(/^[CG][A-Z\d_]{1,30}$/, "must be a channel's id, such as C0123456789, not its name");

export const slackApiUrl = z
  .string()
  .trim()
  .max(2000)
  .refine(
    (text) => {
      if (!URL.canParse(text)) return false;
      const { protocol, username, password, search, hash } = new URL(text);
      return /^https?:$/.test(protocol) && !(username || password || search || hash);
    },
    { error: 'must be an address such as https://slack.com/api/', abort: true },
  );

/** The address that was chosen, else the account's, else one that only a local relay will take. */
export function senderOf({ url, from }: EmailSetup): string {
  return from ?? mailAddress.safeParse(readSmtpUrl(url)?.login?.user).data ?? 'cadre@localhost';
}
