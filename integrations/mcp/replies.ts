import {
  type CallToolResult,
  INVALID_PARAMS,
  METHOD_NOT_FOUND,
  ProtocolError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import type { Secrets } from '../../domain/tools/address.js';
import type { ToolOutcome } from '../../domain/tools/server.js';
import { PrivateAddress } from '../address-guard.js';

/** A shorter value, such as `1` or `debug`, is a setting. */
const SHORTEST_SECRET = 8;
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

export function textOf({ content = [], structuredContent }: CallToolResult): string {
  const texts = content.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
    if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
    return `(Left out: ${block.type} content, which is not text.)`;
  });
  return texts.length === 0 && structuredContent !== undefined ? JSON.stringify(structuredContent) : texts.join('\n');
}

export function withoutSecrets(text: string, { token = '', env = {} }: Secrets): string {
  return [token, ...Object.values(env)]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .flatMap((secret) => {
      // Most results are JSON, which escapes quotes and line breaks, and at some servers slashes too.
      const escaped = JSON.stringify(secret).slice(1, -1);
      return [escaped.replaceAll('/', '\\/'), escaped, secret];
    })
    .reduce((rest, secret) => rest.replaceAll(secret, '(secret)'), text);
}

/** The error, and those that it wraps. */
function chainOf(error: unknown): (Error & { code?: unknown })[] {
  if (!(error instanceof Error)) return [];
  return [error, ...chainOf(error.cause ?? (error as { data?: { cause?: unknown } }).data?.cause)];
}

function statusOf(error: unknown): number | undefined {
  const chain = chainOf(error);
  if (chain.some((each) => each instanceof UnauthorizedError)) return 401;
  return chain.find((each) => each instanceof SdkHttpError)?.status;
}

const hasCode = (error: unknown, codes: unknown[]): boolean => chainOf(error).some(({ code }) => codes.includes(code));

/** In Cadre's words alone: the server's may hold a secret, or orders. */
export function describeFailure(error: unknown): string {
  const guarded = chainOf(error).find((each) => each instanceof PrivateAddress);
  const status = statusOf(error);
  if (guarded) return guarded.message;
  if (status === 401 || status === 403) return 'The server refused its token. Give it a new one on the Tools page.';
  if (status && status < 400) return 'The server redirects elsewhere. Give the address that it redirects to.';
  if (status) return `The server answered with HTTP status ${status}.`;
  if (hasCode(error, ['ENOENT', 'EACCES'])) return "The server's command was not found, or may not be run.";
  if (hasCode(error, NEVER_CONNECTED)) return 'The server could not be reached.';
  if (hasCode(error, [SdkErrorCode.RequestTimeout, DOMException.TIMEOUT_ERR]))
    return 'The server did not answer in time.';
  if (hasCode(error, [SdkErrorCode.ConnectionClosed])) return 'The server stopped before it had answered.';
  return 'The server gave no answer that MCP allows.';
}

/** Only a failure that proves that the tool did not run may be tried again. */
export function outcomeOfFailure(error: unknown): ToolOutcome {
  const [reason, status = 0] = [describeFailure(error), statusOf(error)];
  if (error instanceof ProtocolError && [INVALID_PARAMS, METHOD_NOT_FOUND].includes(error.code))
    return { outcome: 'sent', isError: true, text: error.message };
  if (status === 429 || hasCode(error, [...NEVER_CONNECTED, SdkErrorCode.NotConnected]))
    return { outcome: 'retry', reason };
  if ([401, 403].includes(status) || error instanceof PrivateAddress)
    return { outcome: 'refused', reason, endpoint: true };
  return { outcome: 'unclear', reason };
}
