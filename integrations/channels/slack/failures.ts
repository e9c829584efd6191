import { webApi } from '@slack/bolt';
import { PrivateAddress } from '../../address-guard.js';
import type { SendResult } from '../channel.js';

export type Failure = Exclude<SendResult, { outcome: 'sent' }>;

/** Slack documents that part of the call may have succeeded. */
const HALF_DONE = /^(internal_error|fatal_error)$/;
const PASSING = /^(rate_?limited|service_unavailable|request_timeout|team_added_to_org|org_login_required)$/;
const BAD_CONNECTION =
  /^(not_authed|invalid_auth|account_inactive|token_(revoked|expired)|missing_scope|not_allowed_token_type|team_access_not_granted|accesslimited)$/;

/** Failures to find, reach or trust the host, all of which come before a request is written. */
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_SSL_WRONG_VERSION_NUMBER|UNABLE_TO_\w+|\w*CERT\w*)$/;

const ADVICE: Record<string, string> = {
  not_in_channel: 'Invite the app to the channel.',
  channel_not_found: 'Check the id, and invite the app if the channel is private.',
  is_archived: 'Choose a channel that is not archived.',
  user_not_found: 'Check the member id.',
  missing_scope: 'Add the scopes of the manifest, and install the app again.',
};

/** Slack's own word for why it refused a call. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof webApi.WebAPIPlatformError ? error.data.error : undefined;
}

/** What a failed call means for a message. Nothing of the reply is quoted but Slack's error code. */
export function readFailure(error: unknown): Failure {
  if (error instanceof webApi.WebAPIRateLimitedError) {
    const wait = error.retryAfter > 0 && { retryAfterMs: error.retryAfter * 1000 };
    return { outcome: 'retry', reason: 'Slack is limiting how fast Cadre may call it.', ...wait };
  }
  if (error instanceof webApi.WebAPIPlatformError) return fromCode(error.data.error);
  if (error instanceof webApi.WebAPIHTTPError) return fromStatus(error.statusCode, error.headers['retry-after']);

  const original = error instanceof webApi.WebAPIRequestError ? error.original : undefined;
  if (original instanceof PrivateAddress) return { outcome: 'refused', reason: original.message, endpoint: true };
  if (original?.name === 'TimeoutError') return { outcome: 'unclear', reason: 'Slack did not answer in time.' };
  const cause = original?.cause as NodeJS.ErrnoException | undefined;
  // A host with several addresses fails with one error for each.
  const causes: NodeJS.ErrnoException[] = cause instanceof AggregateError ? cause.errors : cause ? [cause] : [];
  return causes.some(({ code = '', syscall }) => syscall === 'connect' || NEVER_CONNECTED.test(code))
    ? { outcome: 'retry', reason: `Slack could not be reached (${cause?.code}).` }
    : { outcome: 'unclear', reason: 'The connection to Slack was lost before it answered.' };
}

function fromCode(code: unknown): Failure {
  // The client reports a reply that is not JSON, such as a proxy's page, as an error code.
  if (typeof code !== 'string' || !/^[a-z_]{1,60}$/.test(code)) {
    return { outcome: 'unclear', reason: "Slack's answer could not be read." };
  }
  const reason = `Slack answered ${code}.`;
  if (HALF_DONE.test(code)) return { outcome: 'unclear', reason };
  if (PASSING.test(code)) return { outcome: 'retry', reason };
  const endpoint = BAD_CONNECTION.test(code);
  const advice = Object.hasOwn(ADVICE, code) ? ADVICE[code] : endpoint && 'Replace the bot token.';
  return { outcome: 'refused', reason: advice ? `${reason} ${advice}` : reason, endpoint };
}

function fromStatus(status: number, retryAfter: string | undefined): Failure {
  const reason = `Slack answered with HTTP ${status}.`;
  if (status === 503 || status === 408) {
    return { outcome: 'retry', reason, ...(Number(retryAfter) > 0 && { retryAfterMs: Number(retryAfter) * 1000 }) };
  }
  if (status >= 300 && status < 500) return { outcome: 'refused', reason, endpoint: true };
  return { outcome: 'unclear', reason };
}
